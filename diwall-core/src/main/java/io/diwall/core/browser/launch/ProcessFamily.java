package io.diwall.core.browser.launch;

import static java.util.stream.Collectors.toSet;

import io.diwall.core.platform.Processes;
import io.diwall.core.support.Deadline;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;

/** The operating system's processes of one driver and its browser, so that all can be ended. */
final class ProcessFamily {
  private static final Optional<ProcessHandle> HOST = Optional.of(ProcessHandle.current());

  private final Set<ProcessHandle> members = ConcurrentHashMap.newKeySet();
  private final Set<String> programs = ConcurrentHashMap.newKeySet();

  void add(ProcessHandle process) {
    if (members.add(process)) {
      process.info().command().ifPresent(programs::add);
    }
  }

  boolean isEmpty() {
    return members.isEmpty();
  }

  void noteDescendants() {
    List.copyOf(members).stream()
        .filter(process -> process.parent().filter(members::contains).isEmpty())
        .flatMap(ProcessHandle::descendants)
        .forEach(this::add);
  }

  void kill() {
    if (members.isEmpty()) {
      return;
    }
    end(members);
    end(orphans());
    members.clear();
  }

  private static void end(Collection<ProcessHandle> processes) {
    // The driver last: a browser that outlived it would send the requests that are being held.
    processes.stream()
        .sorted(Comparator.comparing(process -> process.parent().equals(HOST)))
        .forEachOrdered(ProcessHandle::destroyForcibly);
    Deadline limit = Deadline.inMillis(3_000);
    while (processes.stream().anyMatch(ProcessFamily::isRunning) && !limit.passed()) {
      LockSupport.parkNanos(2_000_000);
    }
  }

  /**
   * A helper whose parent died first is nobody's descendant, but stays in the session that the
   * browser leads. Ids are used again, so the id must have no new owner and the program be ours.
   */
  private List<ProcessHandle> orphans() {
    Set<String> sessions =
        members.stream()
            .filter(member -> ProcessHandle.of(member.pid()).map(member::equals).orElse(true))
            .map(member -> Long.toString(member.pid()))
            .collect(toSet());
    return ProcessHandle.allProcesses()
        .filter(process -> Processes.sessionOf(process).filter(sessions::contains).isPresent())
        .filter(process -> process.info().command().filter(programs::contains).isPresent())
        .toList();
  }

  /** A dead process that its parent has not collected yet counts as alive, but has no command. */
  private static boolean isRunning(ProcessHandle process) {
    return process.isAlive() && process.info().command().isPresent();
  }
}
