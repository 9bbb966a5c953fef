package io.diwall.core.browser;

import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.core.support.Fault;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DownloadPaceTest {
  @ParameterizedTest
  @CsvSource({
    "10, 0, 0, 10",
    "10, 0, 40000, 30",
    "10, 500000000, 40000, 31",
    "10, 0, 101000, 1800",
    "60, 0, 40000, 180",
    "3600, 0, 101000, 10800"
  })
  void anEndlessDownloadIsEnded(int timeout, long burst, long bytesPerSecond, int endedAt) {
    var pace = new DownloadPace(Duration.ofSeconds(timeout));

    assertThat(
            IntStream.rangeClosed(1, 20_000)
                .filter(
                    second ->
                        Fault.caught(
                                () ->
                                    pace.require(second * 1_000L, burst + second * bytesPerSecond))
                            .isPresent())
                .findFirst())
        .hasValue(endedAt);
  }
}
