package main

import (
	"net/http/httptest"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/johannesboyne/gofakes3"
	"github.com/johannesboyne/gofakes3/backend/s3mem"
)

const bucket = "acme-reports"

var files = []struct {
	key, content string
	filed        time.Time
}{
	{"sales/2026-08-north.csv", "region,sold\nnorth,1100\n", time.Date(2026, 8, 3, 9, 0, 0, 0, time.UTC)},
	{"sales/2026-09-north.csv", "region,sold\nnorth,1200\n", time.Date(2026, 9, 2, 9, 0, 0, 0, time.UTC)},
	{"sales/2026-09-south.csv", "region,sold\nsouth,950\n", time.Date(2026, 9, 3, 9, 0, 0, 0, time.UTC)},
	{"stock/2026-09.csv", "item,count\nanvil,40\n", time.Date(2026, 9, 4, 9, 0, 0, 0, time.UTC)},
}

// startS3 serves the files on a loopback port, and returns the SDK's client for it.
func startS3() (client *s3.Client, stop func(), err error) {
	clock := gofakes3.FixedTimeSource(files[0].filed)
	store := s3mem.New(s3mem.WithTimeSource(clock))
	if err := store.CreateBucket(bucket); err != nil {
		return nil, nil, err
	}
	for _, file := range files {
		clock.Advance(file.filed.Sub(clock.Now()))
		if _, err := store.PutObject(bucket, file.key, nil, strings.NewReader(file.content), int64(len(file.content)), nil); err != nil {
			return nil, nil, err
		}
	}
	server := httptest.NewServer(gofakes3.New(store).Server())
	options := s3.Options{Region: "us-east-1", BaseEndpoint: &server.URL, UsePathStyle: true, Credentials: aws.AnonymousCredentials{}}
	return s3.New(options), server.Close, nil
}
