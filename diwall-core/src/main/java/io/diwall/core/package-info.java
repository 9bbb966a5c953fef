/** The factory that makes runners, vaults and toolboxes: {@link io.diwall.core.Diwall}. */
package io.diwall.core;
