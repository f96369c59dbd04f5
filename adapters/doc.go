// Package adapters joins hookgen's runtime to MCP, model SDKs, eino and OpenTelemetry, with a package for
// each. A program compiles only the SDKs of the packages that it imports.
package adapters
