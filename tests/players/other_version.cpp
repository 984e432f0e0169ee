// A plug-in as another version of dicegame would have built it.
extern "C" [[gnu::visibility("default")]] const char* dicegame_plugin_version() {
  return "0.0.1";
}
