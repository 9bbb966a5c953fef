package io.diwall.internal;

/** The content of a masked image. */
@SuppressWarnings("ArrayRecordComponent") // A carrier that is never compared.
public record ImageSpec(byte[] png, int width, int height) {}
