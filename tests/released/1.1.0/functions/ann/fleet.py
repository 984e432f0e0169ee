def my_ship(state):
    return state["ships"][state["seat"]]
