/** The way in from the vault, and the way back into it. */
package io.diwall.core.secrets;
