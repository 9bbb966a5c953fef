package io.diwall.core.browser;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** An HTTP proxy that notes every request, forwards those for one loopback site and no other. */
final class RecordingProxy implements AutoCloseable {
  private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<String> asked = new CopyOnWriteArrayList<>();
  private final URI site;
  private volatile String demanded = "";

  RecordingProxy(String siteOrigin) throws IOException {
    site = URI.create(siteOrigin);
    spawn(
        () -> {
          while (true) {
            Socket client = server.accept();
            spawn(() -> serve(client));
          }
        });
  }

  String url() {
    return "http://127.0.0.1:" + server.getLocalPort();
  }

  /** The URL of each request, or the host and port of each tunnel. */
  List<String> asked() {
    return asked;
  }

  /** From now on a request needs this value as its Proxy-Authorization. */
  void demand(String authorization) {
    demanded = "Proxy-Authorization: " + authorization + "\r\n";
  }

  private void serve(Socket client) throws IOException {
    try (client) {
      InputStream in = client.getInputStream();
      String head = head(in);
      String target = head.split(" ", 3)[1];
      asked.add(target);
      if (!head.contains(demanded)) {
        write(
            client,
            String.join(
                "\r\n",
                "HTTP/1.1 407 No",
                "Proxy-Authenticate: Basic realm=out",
                "Content-Length: 2",
                "Connection: close",
                "",
                "No"));
        return;
      }
      boolean tunnel = target.equals(site.getAuthority());
      if (!tunnel && !target.startsWith(site + "/")) {
        write(client, "HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
        return;
      }
      try (var out = new Socket(InetAddress.getLoopbackAddress(), site.getPort())) {
        if (tunnel) {
          write(client, "HTTP/1.1 200 OK\r\n\r\n");
        } else {
          write(out, closing(head.replaceFirst(site.toString(), "")));
        }
        spawn(() -> in.transferTo(out.getOutputStream()));
        if (!tunnel) {
          write(client, closing(head(out.getInputStream())));
        }
        out.getInputStream().transferTo(client.getOutputStream());
      }
    }
  }

  /** One request a connection, so that each is seen. */
  private static String closing(String head) {
    return head.replaceAll("(?im)^(proxy-)?connection:.*\r\n", "")
        .replaceFirst("\r\n", "\r\nConnection: close\r\n");
  }

  static String head(InputStream in) throws IOException {
    var head = new StringBuilder();
    while (head.indexOf("\r\n\r\n") < 0) {
      int next = in.read();
      if (next < 0) {
        throw new IOException("hung up");
      }
      head.append((char) next);
    }
    return head.toString();
  }

  private static void write(Socket socket, String text) throws IOException {
    socket.getOutputStream().write(text.getBytes(ISO_8859_1));
  }

  private interface Work {
    void run() throws IOException;
  }

  private void spawn(Work work) {
    threads.execute(
        () -> {
          try {
            work.run();
          } catch (IOException hungUp) {
            // Browsers do.
          }
        });
  }

  @Override
  public void close() throws IOException {
    server.close();
    threads.shutdownNow();
  }
}
