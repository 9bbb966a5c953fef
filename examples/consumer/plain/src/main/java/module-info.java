module example.plain {
  requires io.diwall.core;
  requires io.diwall.vision;
  requires io.diwall.watch;
  requires jdk.httpserver;

  exports example.plain;
}
