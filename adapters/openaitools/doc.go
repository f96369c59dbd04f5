// Package openaitools connects a session to OpenAI's [Responses] and [Chat] Completions APIs.
//
// Every function is sent with strict set, to false unless asked otherwise: left out, the Responses
// API tries strict mode and the model fills in every optional argument.
package openaitools
