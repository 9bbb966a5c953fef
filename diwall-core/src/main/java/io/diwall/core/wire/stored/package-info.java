/**
 * The keys of vaults, saved logins and checkpoints. They stand apart from the rest of the wire
 * format because the packages that use them lie below the results that the rest describes.
 */
package io.diwall.core.wire.stored;
