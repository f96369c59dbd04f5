//go:build corpus

package calls_test

import (
	"net"
	"testing"
	"time"

	"google.golang.org/grpc"
	binarylog "google.golang.org/grpc/binarylog/grpc_binarylog_v1"
	"google.golang.org/grpc/credentials/insecure"
	grpchealth "google.golang.org/grpc/health"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/emptypb"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/hookgen/hookgen/testdata/sdks/_generated/eventlog"
	"github.com/hookgen/hookgen/testdata/sdks/_generated/health"
	service "github.com/hookgen/hookgen/testdata/sdks/internal/eventlog"
)

// dial starts a server that reports health, and echoes any other call after sending its bytes to received.
func dial(t *testing.T, received chan<- []byte) *grpc.ClientConn {
	server := grpc.NewServer(grpc.UnknownServiceHandler(func(_ any, stream grpc.ServerStream) error {
		var message emptypb.Empty // keeps every field as unknown
		if err := stream.RecvMsg(&message); err != nil {
			return err
		}
		received <- message.ProtoReflect().GetUnknown()
		return stream.SendMsg(&message)
	}))
	grpc_health_v1.RegisterHealthServer(server, grpchealth.NewServer())
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	go server.Serve(listener) //nolint:errcheck // ends with Stop
	t.Cleanup(server.Stop)

	conn, err := grpc.NewClient(listener.Addr().String(), grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithNoProxy())
	check(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	return conn
}

func TestGRPCHealth(t *testing.T) {
	s := session(t, health.New(grpc_health_v1.NewHealthClient(dial(t, nil))))
	sameJSON(t, call(t, s, "health_check", ``), `{"status":"SERVING"}`)
	contains(t, try(t, s, "health_check", `{"service":"other"}`).Content, "NotFound")
}

func TestGRPCMessageWithOneofEnumAndTimestamp(t *testing.T) {
	received := make(chan []byte, 2)
	s := session(t, eventlog.New(&service.Client{Conn: dial(t, received)}))
	const entry = `{"timestamp":"2026-09-01T08:09:10.5Z","call_id":18446744073709551615,"sequence_id_within_call":0,"type":"EVENT_TYPE_CLIENT_HEADER",
		"logger":"LOGGER_UNKNOWN","payload":{"client_header":{"method_name":"/a/b","timeout":"1m30s"}},"payload_truncated":false}`
	sameJSON(t, call(t, s, "eventlog_append", entry), entry)

	var got binarylog.GrpcLogEntry
	check(t, proto.Unmarshal(<-received, &got))
	want := &binarylog.GrpcLogEntry{
		Timestamp: timestamppb.New(time.Date(2026, 9, 1, 8, 9, 10, 5e8, time.UTC)), CallId: 1<<64 - 1, Type: binarylog.GrpcLogEntry_EVENT_TYPE_CLIENT_HEADER,
		Payload: &binarylog.GrpcLogEntry_ClientHeader{ClientHeader: &binarylog.ClientHeader{MethodName: "/a/b", Timeout: durationpb.New(90 * time.Second)}},
	}
	if !proto.Equal(&got, want) {
		t.Errorf("the server got %v", &got)
	}

	const labels = `{"a":[1,"x",{"b":true}]}`
	sameJSON(t, call(t, s, "eventlog_label", `{"labels":`+labels+`}`), labels)
}
