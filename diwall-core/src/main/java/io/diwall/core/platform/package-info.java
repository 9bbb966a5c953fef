/**
 * Whatever differs between Linux, macOS and Windows. Each class takes the system or a path as an
 * argument, so that all three can be tested on one.
 */
package io.diwall.core.platform;
