# yaml-language-server: $schema=../../../docs/hookgen.schema.json
client: ../s3hook.Hook
tool_prefix: s3
summary: list, read and check files

allowed_methods:
  - ListKeys
  - ListPrefixes
  - CheckForKey
  - CheckForPrefix
  - CheckForWildcardKey
  - CheckForBucket
  - HeadObject
  - ReadKey
  - GetBucketTagging

defer_loading: true
read_only: true
pinned_arguments: [bucket]

methods:
  ListPrefixes:
    optional: [prefix]
