import org.jspecify.annotations.NullMarked;

/** The browser, the guards, the vault and the journal. Start at {@link io.diwall.core.Diwall}. */
@NullMarked
@SuppressWarnings("requires-automatic") // Playwright and ZXing name theirs in a manifest only.
module io.diwall.core {
  requires transitive io.diwall;
  requires com.fasterxml.jackson.databind;
  requires com.fasterxml.jackson.dataformat.csv;
  requires com.fasterxml.jackson.dataformat.yaml;
  requires com.google.common;
  requires com.google.gson;
  requires com.google.zxing;
  requires com.microsoft.playwright;
  requires java.net.http;
  requires java.xml;
  requires jdk.httpserver; // The console, and the doctor's test page.
  requires jdk.unsupported; // Gson makes Playwright's objects through Unsafe.
  requires org.bouncycastle.provider;
  requires org.slf4j;
  requires org.yaml.snakeyaml;
  requires static com.google.errorprone.annotations;
  requires static jakarta.mail;
  requires static org.jsoup;
  requires static org.junit.jupiter.api;

  exports io.diwall.core;
  exports io.diwall.core.junit;
  exports io.diwall.core.config to
      io.diwall.watch;
  exports io.diwall.core.io to
      io.diwall.watch;
  exports io.diwall.core.wire to
      io.diwall.watch;
  exports io.diwall.core.png to
      io.diwall.watch;

  // Jackson reads the page script's answers into these.
  opens io.diwall.core.guard.page to
      com.fasterxml.jackson.databind;
  opens io.diwall.core.image to
      com.fasterxml.jackson.databind;
  opens io.diwall.core.junit to
      org.junit.platform.commons;
}
