// Package s3tools holds the tools that hookgen makes of the hook in ../s3hook.
package s3tools

//go:generate go tool hookgen
