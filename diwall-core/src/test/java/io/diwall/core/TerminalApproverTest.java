package io.diwall.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Approver;
import io.diwall.core.testing.Jvm;
import java.io.IOException;
import java.lang.reflect.Proxy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class TerminalApproverTest {
  /** Started with pipes and so with no console, as an IDE starts a program. */
  static final class Host {
    private Host() {}

    public static void main(String[] args) throws Exception {
      var request =
          (Approver.Request)
              Proxy.newProxyInstance(
                  Host.class.getClassLoader(),
                  new Class<?>[] {Approver.Request.class},
                  (proxy, method, none) ->
                      switch (method.getName()) {
                        case "summary" -> "POST \"\u001b[2J/delete\"";
                        case "method" -> "POST";
                        default -> false;
                      });
      while (System.in.available() == 0) {
        Thread.sleep(10);
      }
      Approver approver = Diwall.terminalApprover();
      System.out.println(approver.approves(request) + " " + approver.approves(request));
    }
  }

  @Test
  void itAsksWithoutAConsoleAndTakesNothingTypedBeforeForAnAnswer() throws IOException {
    Process host = Jvm.start(Host.class);
    type(host, "y\n");

    assertThat(question(host)).contains("POST \" [2J/delete\"");
    type(host, "n\n");
    question(host);
    type(host, "y\n");

    assertThat(Jvm.output(host)).isEqualToIgnoringNewLines("false true");
  }

  private static void type(Process host, String line) throws IOException {
    host.getOutputStream().write(line.getBytes(UTF_8));
    host.getOutputStream().flush();
  }

  private static String question(Process host) throws IOException {
    var screen = new StringBuilder();
    while (!screen.toString().endsWith("Send it? [y/N] ")) {
      int next = host.getInputStream().read();
      assertThat(next).as(screen.toString()).isNotNegative();
      screen.append((char) next);
    }
    return screen.toString();
  }
}
