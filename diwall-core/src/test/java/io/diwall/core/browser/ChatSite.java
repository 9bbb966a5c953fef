package io.diwall.core.browser;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.diwall.core.browser.network.Relay;
import io.diwall.core.testing.SelfSigned;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A page, a form and a WebSocket that echoes, on one loopback port. */
final class ChatSite implements AutoCloseable {
  private static final String PAGE =
      """
      <button onclick="s = new WebSocket('/chat'); s.onopen = () => s.send('ping'); s.onmessage = e => note.append('Echo ' + e.data)">Chat</button>
      <button onclick="fetch('/save', {method: 'POST'})">Save</button>
      <form method=post action=/delete><button>Delete</button></form><p id=note>
      """;

  private final boolean tls;
  private final ServerSocket server;
  private final List<String> received = new CopyOnWriteArrayList<>();

  ChatSite(boolean tls) throws IOException {
    this.tls = tls;
    InetAddress loopback = InetAddress.getLoopbackAddress();
    server =
        tls
            ? SelfSigned.TLS.getServerSocketFactory().createServerSocket(0, 50, loopback)
            : new ServerSocket(0, 50, loopback);
    Relay.spawn(
        () -> {
          while (true) {
            Socket client = server.accept();
            Relay.spawn(() -> serve(client));
          }
        });
  }

  String origin() {
    return (tls ? "https" : "http") + "://127.0.0.1:" + server.getLocalPort();
  }

  /** The method and path of each request. */
  List<String> received() {
    return received;
  }

  private void serve(Socket client) throws IOException {
    try (client) {
      InputStream in = client.getInputStream();
      OutputStream out = client.getOutputStream();
      String head = RecordingProxy.head(in);
      received.add(head.substring(0, head.indexOf(" HTTP")));
      Matcher key = Pattern.compile("Sec-WebSocket-Key: (\\S+)").matcher(head);
      if (!key.find()) {
        out.write(
            String.join(
                    "\r\n",
                    "HTTP/1.1 200 OK",
                    "Content-Type: text/html",
                    "Connection: close",
                    "Content-Length: " + PAGE.length(),
                    "",
                    PAGE)
                .getBytes(ISO_8859_1));
        return;
      }
      out.write(
          String.join(
                  "\r\n",
                  "HTTP/1.1 101 OK",
                  "Upgrade: websocket",
                  "Connection: Upgrade",
                  "Sec-WebSocket-Accept: " + acceptance(key.group(1)),
                  "",
                  "")
              .getBytes(ISO_8859_1));
      // A short text frame: two bytes of header, four of mask, and four of "ping".
      byte[] frame = in.readNBytes(10);
      out.write(new byte[] {frame[0], 4});
      for (int i = 0; i < 4; i++) {
        out.write(frame[6 + i] ^ frame[2 + i]);
      }
      in.transferTo(OutputStream.nullOutputStream());
    }
  }

  private static String acceptance(String key) {
    try {
      byte[] salted = (key + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11").getBytes(ISO_8859_1);
      return Base64.getEncoder().encodeToString(MessageDigest.getInstance("SHA-1").digest(salted));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void close() throws IOException {
    server.close();
  }
}
