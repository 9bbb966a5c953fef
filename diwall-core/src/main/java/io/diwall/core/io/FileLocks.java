package io.diwall.core.io;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;

/** Lets threads and processes take turns at a file. The system frees the lock of a killed one. */
public final class FileLocks {
  /** Work on files. */
  @FunctionalInterface
  public interface Work<T> {
    T run() throws IOException;
  }

  private static final Duration PATIENCE = Duration.ofSeconds(30);

  // A file lock belongs to the whole process, so its threads queue here first.
  private static final List<ReentrantLock> TURNS =
      Stream.generate(ReentrantLock::new).limit(32).toList();

  private FileLocks() {}

  /**
   * Does the work while holding {@code FILE.lock}. The file itself cannot carry the lock: it gets
   * replaced, and closing any handle on it would drop the lock. Calls must not nest.
   */
  public static <T> T holding(Path file, Work<T> work) throws IOException {
    Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
    Path folder = OwnerOnly.directories(requireNonNull(target.getParent())).toRealPath();
    Path lock = folder.resolve(target.getFileName() + ".lock");
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    ReentrantLock turn = TURNS.get(Math.floorMod(lock.hashCode(), TURNS.size()));
    turn.lock();
    try (FileChannel channel =
        OwnerOnly.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      return despiteInterrupt(
          () -> {
            while (!tryLock(channel)) {
              if (System.nanoTime() - deadline > 0) {
                throw new IOException("another process has held " + lock + " for 30 seconds");
              }
              LockSupport.parkNanos(1_000_000);
            }
            return work.run();
          });
    } finally {
      turn.unlock();
    }
  }

  /** Sets a pending interrupt aside, which would close any channel that the work uses. */
  private static <T> T despiteInterrupt(Work<T> work) throws IOException {
    boolean interrupted = Thread.interrupted();
    try {
      return work.run();
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static boolean tryLock(FileChannel channel) throws IOException {
    try {
      return channel.tryLock() != null;
    } catch (OverlappingFileLockException heldInAnotherClassLoader) {
      return false;
    }
  }
}
