package io.diwall.core.text;

import io.diwall.core.guard.Access;

/** The right to open raw text and to vouch for clean text. Only the guards can have one. */
public sealed interface GuardAccess permits Access {}
