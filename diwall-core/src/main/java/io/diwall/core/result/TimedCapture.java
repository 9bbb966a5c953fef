package io.diwall.core.result;

import java.nio.file.Path;

/** A capture taken during a wait, and how long the wait had lasted. */
public record TimedCapture(long millis, Path file) {}
