//go:build corpus

package calls_test

import (
	"testing"
	"time"

	"github.com/alicebob/miniredis/v2"
	goredis "github.com/redis/go-redis/v9"

	"github.com/hookgen/hookgen/testdata/sdks/_generated/redis"
)

func TestRedis(t *testing.T) {
	server := miniredis.RunT(t)
	client := goredis.NewClient(&goredis.Options{Addr: server.Addr()})
	defer client.Close()
	s := session(t, redis.New(client))

	sameJSON(t, call(t, s, "redis_set", `{"key":"id","value":7205759403792793601,"expiration":"PT90S"}`), `"OK"`)
	server.CheckGet(t, "id", "7205759403792793601")
	if ttl := server.TTL("id"); ttl != 90*time.Second {
		t.Errorf("the key expires in %v", ttl)
	}
	sameJSON(t, call(t, s, "redis_ttl", `{"key":"id"}`), `"1m30s"`)
	sameJSON(t, call(t, s, "redis_get", `{"key":"missing"}`), `{"found":false}`)
	sameJSON(t, call(t, s, "redis_m_get", `{"keys":["missing","id"]}`), `[null,"7205759403792793601"]`)

	sameJSON(t, call(t, s, "redis_h_set", `{"key":"h","values":[{"a":1,"b":"x"}]}`), `2`)
	sameJSON(t, call(t, s, "redis_h_get_all", `{"key":"h"}`), `{"a":"1","b":"x"}`)
	call(t, s, "redis_z_add", `{"key":"z","members":[{"Score":1.5,"Member":"m"}]}`)
	sameJSON(t, call(t, s, "redis_z_range_with_scores", `{"key":"z","start":0,"stop":-1}`), `[{"Score":1.5,"Member":"m"}]`)
	sameJSON(t, call(t, s, "redis_scan", `{"cursor":0,"match":"i*","count":10}`), `{"keys":["id"],"cursor":0}`)

	if result := try(t, s, "redis_get", `{"key":"h"}`); !result.IsError {
		t.Errorf("a hash read as a string gave %s", result.Content)
	}
}
