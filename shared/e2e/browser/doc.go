// Package browser holds the tests that drive the console in Chromium, against
// the whole local stack.
package browser
