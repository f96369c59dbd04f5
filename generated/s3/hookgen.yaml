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

# Some servers resolve a key such as ../payroll/x, which would leave the bucket.
path_arguments: [Key, Prefix, VersionId, UploadId]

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

# Where a method stores something, `arguments` lists what is offered, so that an SDK upgrade cannot add to it.
# Descriptions are given only where the SDK's comment lacks what a model needs.
methods:
  ListObjectsV2:
    arguments: [Prefix, Delimiter, MaxKeys, StartAfter, ContinuationToken]
    keywords: [files, folder, browse]
    descriptions:
      Delimiter: Give "/" to list one level, with its folders in CommonPrefixes.
      ContinuationToken: The NextContinuationToken of the previous page.
  GetObject:
    hidden_arguments: [PartNumber]
    keywords: [download, read, file]
    descriptions:
      Range: Bytes to read, such as bytes=0-1023.
  HeadObject:
    # A range would only change the size that is reported.
    hidden_arguments: [Range]
    keywords: [check file exists, metadata, size, last modified]
  PutObject:
    description: Adds an object to the bucket, or replaces the whole object with that key.
    arguments: [Key, Body, ContentType, ContentEncoding, ContentLanguage, ContentDisposition, CacheControl, Expires,
      Metadata, Tagging, StorageClass, IfMatch, IfNoneMatch]
    keywords: [upload, write, save, file]
  DeleteObject:
    keywords: [file]
    descriptions:
      VersionId: A version to delete for good.
  DeleteObjects:
    descriptions:
      Delete.Objects: Up to 1,000 objects to delete.
      Delete.Objects.ETag: Delete the object only if it has this ETag.
      Delete.Objects.VersionId: A version to delete for good.
      Delete.Quiet: Report only the failures.
  RestoreObject:
    # Its OutputLocation would write to any bucket.
    arguments: [Key, VersionId, RestoreRequest.Days, RestoreRequest.GlacierJobParameters]
    keywords: [glacier, archive]
  PutObjectTagging:
    description: Replaces all tags of an object.
    keywords: [tag file, label]
    arguments: [Key, VersionId, Tagging]
    descriptions:
      Tagging.TagSet.Key: Name of the tag.
  CreateMultipartUpload:
    arguments: [Key, ContentType, ContentEncoding, ContentLanguage, ContentDisposition, CacheControl, Expires,
      Metadata, Tagging, StorageClass]
  UploadPart:
    description: Uploads a part in a multipart upload. Each part but the last must be at least 5 MiB.
    arguments: [Key, UploadId, PartNumber, Body]
    result_fields: [ETag]
  CompleteMultipartUpload:
    arguments: [Key, UploadId, MultipartUpload.Parts.PartNumber, MultipartUpload.Parts.ETag, IfMatch, IfNoneMatch]
    # The SDK marks none of these, but S3 needs them.
    required: [MultipartUpload, MultipartUpload.Parts, MultipartUpload.Parts.PartNumber, MultipartUpload.Parts.ETag]
    descriptions:
      MultipartUpload.Parts: All parts, in ascending order.
  GetBucketLifecycleConfiguration:
    keywords: [expiry, transition, rules]
