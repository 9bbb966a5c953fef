package io.diwall.internal;

import java.util.function.Supplier;

/** The content of a masked image. {@code png} may wait for it to be painted. */
public record ImageSpec(Supplier<byte[]> png, int width, int height) {}
