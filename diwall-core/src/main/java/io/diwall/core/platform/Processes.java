package io.diwall.core.platform;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** What the system knows about a process, and Java does not. */
public final class Processes {
  private Processes() {}

  /** The id of the process that leads its session. Only Linux tells. */
  public static Optional<String> sessionOf(ProcessHandle process) {
    return status(process).stream().skip(3).findFirst();
  }

  /** Whether the shell, or another job, has the terminal. A read would then stop this process. */
  public static boolean isInBackground(Os os) {
    List<String> groups =
        switch (os) {
          case LINUX -> {
            List<String> status = status(ProcessHandle.current());
            yield status.size() > 5 ? List.of(status.get(2), status.get(5)) : List.of();
          }
          case MACOS -> groupsFromPs();
          case WINDOWS -> List.of();
        };
    // Its own group, then the terminal's, which is 0 or -1 without a terminal.
    return groups.size() == 2
        && groups.get(1).matches("[1-9]\\d*")
        && !groups.get(0).equals(groups.get(1));
  }

  /** After the program's name: state, parent, group, session, terminal, the terminal's group. */
  private static List<String> status(ProcessHandle process) {
    try {
      String stat = Files.readString(Path.of("/proc/" + process.pid() + "/stat"), ISO_8859_1);
      return List.of(stat.substring(stat.lastIndexOf(')') + 1).strip().split(" "));
    } catch (IOException endedOrNotLinux) {
      return List.of();
    }
  }

  private static List<String> groupsFromPs() {
    String self = Long.toString(ProcessHandle.current().pid());
    try (InputStream out =
        new ProcessBuilder("/bin/ps", "-o", "pgid=", "-o", "tpgid=", "-p", self)
            .start()
            .getInputStream()) {
      return List.of(new String(out.readAllBytes(), ISO_8859_1).strip().split("\\s+"));
    } catch (IOException e) {
      return List.of();
    }
  }
}
