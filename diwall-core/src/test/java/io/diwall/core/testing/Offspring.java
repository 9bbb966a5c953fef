package io.diwall.core.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;

/** The processes that one process had started at some moment, a browser among them. */
public record Offspring(List<ProcessHandle> processes) {
  public static Offspring of(ProcessHandle parent) {
    List<ProcessHandle> processes = parent.descendants().toList();
    assertThat(processes)
        .anyMatch(process -> process.info().command().orElse("").matches("(?i).*chrom.*"));
    return new Offspring(processes);
  }

  /** A dead process that nothing has reaped yet has no command. */
  public void assertGone() {
    Eventually.holds(
        () ->
            assertThat(
                    processes.stream()
                        .filter(ProcessHandle::isAlive)
                        .flatMap(process -> process.info().command().stream()))
                .isEmpty());
  }
}
