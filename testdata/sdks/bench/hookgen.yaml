client: github.com/aws/aws-sdk-go-v2/service/s3.Client
tool_prefix: s3
allowed_methods: [GetObject, ListObjectsV2, DeleteObjects]
read_only: [GetObject, ListObjectsV2]
