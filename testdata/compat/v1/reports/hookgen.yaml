client: github.com/hookgen/hookgen/examples/reports/s3hook.Hook
package: s3tools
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
