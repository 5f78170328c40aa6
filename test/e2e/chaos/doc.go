// Package chaos is a seeded campaign of faults. Whatever Holdfast reports as restorable must restore exactly, and nothing
// that it does may harm the cluster. The seed fixes the faults and the writes, and not how they fall together.
package chaos
