# yaml-language-server: $schema=../../docs/hookgen.schema.json
package: s3tools
client: github.com/aws/aws-sdk-go-v2/service/s3.Client
tool_prefix: s3
summary: write, delete, metadata, tags, versions, multipart uploads, bucket settings

# Nothing here copies: CopySource would read any bucket, whatever is pinned.
allowed_methods:
  - ListObjectsV2
  - GetObject
  - HeadObject
  - GetObjectAttributes
  - ListObjectVersions
  - PutObject
  - DeleteObject
  - DeleteObjects
  - RestoreObject
  - GetObjectTagging
  - PutObjectTagging
  - DeleteObjectTagging
  - GetObjectRetention
  - GetObjectLegalHold
  - CreateMultipartUpload
  - UploadPart
  - CompleteMultipartUpload
  - AbortMultipartUpload
  - ListMultipartUploads
  - ListParts
  - HeadBucket
  - GetBucketTagging
  - GetBucketVersioning
  - GetBucketEncryption
  - GetBucketLifecycleConfiguration

defer_loading: true
visible: [ListObjectsV2, GetObject]

read_only:
  - ListObjectsV2
  - GetObject
  - HeadObject
  - GetObjectAttributes
  - ListObjectVersions
  - GetObjectTagging
  - GetObjectRetention
  - GetObjectLegalHold
  - ListMultipartUploads
  - ListParts
  - HeadBucket
  - GetBucketTagging
  - GetBucketVersioning
  - GetBucketEncryption
  - GetBucketLifecycleConfiguration

pinned_arguments: [Bucket]

hidden_arguments:
  # These publish objects, or lock and unlock them.
  - ACL
  - Grant*
  - WebsiteRedirectLocation
  - ObjectLock*
  - BypassGovernanceRetention
  - MFA
  # Keys and billing are the program's business.
  - SSE*
  - ServerSideEncryption
  - BucketKeyEnabled
  - ExpectedBucketOwner
  - RequestPayer
  # The SDK works these out, or they only matter to a browser.
  - Checksum*
  - ContentMD5
  - ContentLength
  - EncodingType
  - Response*

methods:
  ListObjectsV2:
    arguments: [Prefix, Delimiter, MaxKeys, StartAfter, ContinuationToken]
    keywords: [files, folder, browse]
  GetObject:
    arguments: [Key, Range, VersionId, IfModifiedSince, IfNoneMatch]
    keywords: [download, read, file]
    descriptions:
      Range: Bytes to read, such as bytes=0-1023.
  HeadObject:
    keywords: [exists, size]
  PutObject:
    keywords: [upload, write, save, file]
  RestoreObject:
    # Its OutputLocation would write to any bucket.
    arguments: [Key, VersionId, RestoreRequest.Days, RestoreRequest.GlacierJobParameters]
    keywords: [glacier, archive]
