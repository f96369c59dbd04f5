//go:build corpus

package calls_test

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	awsbedrock "github.com/aws/aws-sdk-go-v2/service/bedrockruntime"
	awsdynamodb "github.com/aws/aws-sdk-go-v2/service/dynamodb"
	awsec2 "github.com/aws/aws-sdk-go-v2/service/ec2"
	awsiam "github.com/aws/aws-sdk-go-v2/service/iam"
	awslambda "github.com/aws/aws-sdk-go-v2/service/lambda"
	awssqs "github.com/aws/aws-sdk-go-v2/service/sqs"

	"github.com/hookgen/hookgen/testdata/sdks/_generated/bedrockruntime"
	"github.com/hookgen/hookgen/testdata/sdks/_generated/dynamodb"
	"github.com/hookgen/hookgen/testdata/sdks/_generated/ec2"
	"github.com/hookgen/hookgen/testdata/sdks/_generated/iam"
	"github.com/hookgen/hookgen/testdata/sdks/_generated/lambda"
	"github.com/hookgen/hookgen/testdata/sdks/_generated/sqs"
)

// A farEnd is a server that keeps the last request and gives a set reply.
type farEnd struct {
	url       string
	request   *http.Request
	body      string
	reply     string
	replyLink string
}

func listen(t *testing.T, reply string) *farEnd {
	far := &farEnd{reply: reply}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		far.request, far.body = r, string(body)
		w.Header().Set("Link", far.replyLink)
		_, _ = io.WriteString(w, far.reply)
	}))
	t.Cleanup(server.Close)
	far.url = server.URL
	return far
}

func (far *farEnd) awsConfig(t *testing.T) aws.Config {
	t.Setenv("AWS_EC2_METADATA_DISABLED", "true")
	return aws.Config{Region: "us-east-1", BaseEndpoint: &far.url, RetryMaxAttempts: 1, Credentials: aws.CredentialsProviderFunc(func(context.Context) (aws.Credentials, error) {
		return aws.Credentials{AccessKeyID: "dummy", SecretAccessKey: "dummysecret"}, nil
	})}
}

func TestDynamoDBItemBothWays(t *testing.T) {
	const item = `{"id":{"S":"a<b"},"empty":{"S":""},"n":{"N":"7205759403792793601"},"no":{"BOOL":false},"nil":{"NULL":true},
		"text":{"B":"aGk="},"set":{"BS":["aGk=","/wA="]},"none":{"L":[]},"bare":{"M":{}},"deep":{"M":{"list":{"L":[{"M":{"tags":{"SS":["x",""]}}}]}}}}`
	far := listen(t, `{"Item":`+item+`}`)
	s := session(t, dynamodb.New(awsdynamodb.NewFromConfig(far.awsConfig(t))))

	read := call(t, s, "dynamodb_get_item", `{"TableName":"t","Key":{"id":{"S":"a<b"}}}`)
	sameJSON(t, read, `{"Item":`+item+`}`)
	far.reply = `{}`
	sameJSON(t, call(t, s, "dynamodb_put_item", `{"TableName":"t","Item":`+member(t, read, "Item")+`}`), `{"status":"succeeded"}`)
	sameJSON(t, far.body, `{"TableName":"t","Item":`+item+`}`)
}

func TestDynamoDBPageTwo(t *testing.T) {
	far := listen(t, `{"Count":0,"ScannedCount":1,"Items":[],"LastEvaluatedKey":{"id":{"N":"9"}}}`)
	s := session(t, dynamodb.New(awsdynamodb.NewFromConfig(far.awsConfig(t))))
	page := call(t, s, "dynamodb_scan", `{"TableName":"t","Limit":1}`)
	sameJSON(t, page, far.reply)
	call(t, s, "dynamodb_scan", `{"TableName":"t","ExclusiveStartKey":`+member(t, page, "LastEvaluatedKey")+`}`)
	sameJSON(t, far.body, `{"TableName":"t","ExclusiveStartKey":{"id":{"N":"9"}}}`)
}

func TestBedrockDocumentsKeepTheirNumbers(t *testing.T) {
	const message = `{"role":"assistant","content":[{"toolUse":{"toolUseId":"1","name":"n","input":{"id":7205759403792793601,"list":[1.5,"x"]}}}]}`
	far := listen(t, `{"output":{"message":`+message+`},"stopReason":"tool_use"}`)
	s := session(t, bedrockruntime.New(awsbedrock.NewFromConfig(far.awsConfig(t))))
	answer := call(t, s, "bedrockruntime_converse", `{"ModelId":"m","Messages":[{"Role":"user","Content":[{"Text":"hi"}]}]}`)
	sameJSON(t, far.body, `{"messages":[{"role":"user","content":[{"text":"hi"}]}]}`)
	call(t, s, "bedrockruntime_converse", `{"ModelId":"m","Messages":[`+member(t, answer, "Output", "Message")+`]}`)
	sameJSON(t, far.body, `{"messages":[`+message+`]}`)
}

func TestLambdaPayloadAsText(t *testing.T) {
	far := listen(t, `{"sum":3}`)
	s := session(t, lambda.New(awslambda.NewFromConfig(far.awsConfig(t))))
	answer := call(t, s, "lambda_invoke", `{"FunctionName":"add","PayloadText":"[1,2]"}`)
	sameJSON(t, far.body, `[1,2]`)
	sameJSON(t, member(t, answer, "PayloadText"), `"{\"sum\":3}"`)
}

func TestSQSAttributes(t *testing.T) {
	far := listen(t, `{"Attributes":{"DelaySeconds":"5"}}`)
	s := session(t, sqs.New(awssqs.NewFromConfig(far.awsConfig(t))))
	sameJSON(t, call(t, s, "sqs_get_queue_attributes", `{"QueueUrl":"q","AttributeNames":["delay_seconds"]}`), far.reply)
	sameJSON(t, far.body, `{"QueueUrl":"q","AttributeNames":["DelaySeconds"]}`)
}

func TestIAMListKeepsItsMarker(t *testing.T) {
	far := listen(t, `<ListUsersResponse><ListUsersResult><IsTruncated>true</IsTruncated><Marker>m2</Marker><Users>
		<member><UserName>ci</UserName><CreateDate>2026-09-01T08:09:10Z</CreateDate></member></Users></ListUsersResult></ListUsersResponse>`)
	s := session(t, iam.New(awsiam.NewFromConfig(far.awsConfig(t))))
	sameJSON(t, call(t, s, "iam_list_users", `{"MaxItems":"1"}`), `{"Users":[{"CreateDate":"2026-09-01T08:09:10Z","UserName":"ci"}],"IsTruncated":true,"Marker":"m2"}`)
	contains(t, far.body, "MaxItems=1")
}

func TestEC2TakesAnInstanceTypeNewerThanTheSDK(t *testing.T) {
	far := listen(t, `<RunInstancesResponse><reservationId>r-1</reservationId></RunInstancesResponse>`)
	s := session(t, ec2.New(awsec2.NewFromConfig(far.awsConfig(t))))
	answer := call(t, s, "ec2_run_instances", `{"MinCount":1,"MaxCount":1,"InstanceType":"z99.huge","TagSpecifications":[{"Tags":[{"Key":"k","Value":""}]}]}`)
	sameJSON(t, answer, `{"ReservationId":"r-1"}`)
	contains(t, far.body, "InstanceType=z99.huge", "TagSpecification.1.Tag.1.Key=k", "TagSpecification.1.Tag.1.Value=")
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in %s", part, text)
		}
	}
}
