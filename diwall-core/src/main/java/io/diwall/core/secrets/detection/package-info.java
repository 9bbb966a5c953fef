/** The rules that tell a secret, or a field for one, without knowing its value. */
package io.diwall.core.secrets.detection;
