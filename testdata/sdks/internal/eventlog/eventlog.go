// Package eventlog is a gRPC service over a real protoc message that has a oneof, enums, a timestamp and a duration.
package eventlog

import (
	"context"

	"google.golang.org/grpc"
	binarylog "google.golang.org/grpc/binarylog/grpc_binarylog_v1"
	"google.golang.org/protobuf/types/known/structpb"
)

// A Client calls the service.
type Client struct{ Conn grpc.ClientConnInterface }

// Append stores an entry and returns it.
func (c *Client) Append(ctx context.Context, in *binarylog.GrpcLogEntry, opts ...grpc.CallOption) (*binarylog.GrpcLogEntry, error) {
	out := new(binarylog.GrpcLogEntry)
	return out, c.Conn.Invoke(ctx, "/EventLog/Append", in, out, opts...)
}

// Label stores free-form labels and returns them.
func (c *Client) Label(ctx context.Context, labels *structpb.Struct, opts ...grpc.CallOption) (*structpb.Struct, error) {
	out := new(structpb.Struct)
	return out, c.Conn.Invoke(ctx, "/EventLog/Label", labels, out, opts...)
}
