"""The process in which the engine runs a user's rules. server.py is where it starts."""
