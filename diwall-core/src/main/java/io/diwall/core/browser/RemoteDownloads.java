package io.diwall.core.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.Page;
import io.diwall.core.io.Folders;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * Fetches downloads from a browser that is reached by the DevTools Protocol alone. Playwright takes
 * it for granted that such a browser shares its files. What talks to the browser runs on its
 * thread.
 */
final class RemoteDownloads {
  private static final int CHUNK = 1 << 19;

  /** On the browser's machine, where the browser makes it, as its own user and for that user. */
  private final String folder = "/tmp/diwall-downloads-" + UUID.randomUUID();

  private final BrowsingContext browsing;

  RemoteDownloads(BrowsingContext browsing) {
    this.browsing = browsing;
  }

  /** Sends the downloads of a page's context to the folder. */
  void direct(Page page) {
    browsing.process.downloads.direct(contextOf(page), folder, "allowAndName");
  }

  private static String contextOf(Page page) {
    CDPSession session = page.context().newCDPSession(page);
    JsonObject target = Cdp.send(session, "Target.getTargetInfo", Map.of());
    session.detach();
    return Cdp.text(target, "targetInfo", "browserContextId");
  }

  /** Reads a finished download through a file input, in a blank page that no site can reach. */
  InputStream open(String id) {
    BrowserContext apart = browsing.process.browser().newContext();
    try {
      CDPSession session = apart.newCDPSession(apart.newPage());
      String input =
          objectOf(
              session,
              "globalThis.input = Object.assign(document.createElement('input'), {type: 'file'})");
      Cdp.send(
          session,
          "DOM.setFileInputFiles",
          Map.of("objectId", input, "files", List.of(folder + "/" + id)));
      // The browser would give a missing file as an empty one. Reading it in the page fails.
      String file =
          objectOf(
              session,
              "input.files[0].stream().getReader().read().then(() => input.files[0], () => null)");
      String blob = Cdp.text(Cdp.send(session, "IO.resolveBlob", Map.of("objectId", file)), "uuid");
      return new Blob(apart, session, "blob:" + blob);
    } catch (RuntimeException e) {
      apart.close();
      throw e;
    }
  }

  private static String objectOf(CDPSession session, String expression) {
    return Cdp.text(
        Cdp.send(
            session, "Runtime.evaluate", Map.of("expression", expression, "awaitPromise", true)),
        "result",
        "objectId");
  }

  /** The protocol cannot remove a file, so an empty download takes its place. */
  void empty(String id) {
    try (BrowserContext apart = browsing.process.browser().newContext()) {
      Page page = apart.newPage();
      browsing.process.downloads.direct(contextOf(page), folder, "allow");
      page.waitForDownload(
              () ->
                  page.evaluate(
                      "download => Object.assign(document.createElement('a'), {download, href:"
                          + " 'data:application/octet-stream,'}).click()",
                      id))
          .failure();
    }
  }

  /** This works only where the browser shares our files. */
  void remove() {
    Folders.deleteQuietly(Path.of(folder));
  }

  private static final class Blob extends InputStream {
    private final BrowserContext context;
    private final CDPSession session;
    private final String handle;
    private ByteArrayInputStream chunk = new ByteArrayInputStream(new byte[0]);
    private boolean ended;

    Blob(BrowserContext context, CDPSession session, String handle) {
      this.context = context;
      this.session = session;
      this.handle = handle;
    }

    @Override
    public int read() {
      return filled().read();
    }

    @Override
    public int read(byte[] buffer, int offset, int length) {
      return length == 0 ? 0 : filled().read(buffer, offset, length);
    }

    private ByteArrayInputStream filled() {
      while (chunk.available() == 0 && !ended) {
        JsonObject read = Cdp.send(session, "IO.read", Map.of("handle", handle, "size", CHUNK));
        String data = Cdp.text(read, "data");
        ended = Cdp.text(read, "eof").equals("true");
        chunk =
            new ByteArrayInputStream(
                Cdp.text(read, "base64Encoded").equals("true")
                    ? Base64.getDecoder().decode(data)
                    : data.getBytes(UTF_8));
      }
      return chunk;
    }

    @Override
    public void close() {
      context.close();
    }
  }
}
