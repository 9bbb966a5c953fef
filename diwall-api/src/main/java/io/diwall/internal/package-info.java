/** What Diwall's own modules share. Not API: anything here may change in any version. */
@NullMarked
package io.diwall.internal;

import org.jspecify.annotations.NullMarked;
