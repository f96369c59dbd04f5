//go:build corpus

package calls_test

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/client-go/kubernetes/fake"

	"github.com/hookgen/hookgen/testdata/sdks/_generated/deployments"
	"github.com/hookgen/hookgen/testdata/sdks/_generated/pods"
)

func TestPodLifecycle(t *testing.T) {
	cluster := fake.NewClientset().CoreV1().Pods("apps")
	s := session(t, pods.New(cluster))
	call(t, s, "pods_create", `{"pod":{"metadata":{"name":"web"},"status":{"startTime":"2026-09-01 08:09"},"spec":{"containers":[{"name":"web",
		"resources":{"limits":{"cpu":0.5,"memory":"2Gi"}},"readinessProbe":{"httpGet":{"port":"http"}},"livenessProbe":{"tcpSocket":{"port":80}}}]}}}`)

	pod, err := cluster.Get(t.Context(), "web", metav1.GetOptions{})
	check(t, err)
	web := pod.Spec.Containers[0]
	if web.Resources.Limits.Cpu().MilliValue() != 500 || web.Resources.Limits.Memory().Value() != 2<<30 || pod.Status.StartTime.UTC().Minute() != 9 ||
		web.ReadinessProbe.HTTPGet.Port != intstr.FromString("http") || web.LivenessProbe.TCPSocket.Port != intstr.FromInt32(80) {
		t.Errorf("the pod arrived as %v", pod)
	}

	read := call(t, s, "pods_get", `{"name":"web"}`)
	sameJSON(t, member(t, call(t, s, "pods_update", `{"pod":`+read+`}`), "spec"), member(t, read, "spec"))
	patched := call(t, s, "pods_patch", `{"name":"web","pt":"application/merge-patch+json","data_text":"{\"metadata\":{\"labels\":{\"tier\":\"front\"}}}"}`)
	sameJSON(t, member(t, patched, "metadata", "labels"), `{"tier":"front"}`)
	contains(t, call(t, s, "pods_list", `{"labelSelector":"tier=front"}`), `"name":"web"`)
	call(t, s, "pods_delete", `{"name":"web","gracePeriodSeconds":0}`)
	if result := try(t, s, "pods_get", `{"name":"web"}`); !result.IsError {
		t.Errorf("a deleted pod gave %s", result.Content)
	}
}

func TestDeploymentScalesToZero(t *testing.T) {
	cluster := fake.NewClientset().AppsV1().Deployments("apps")
	call(t, session(t, deployments.New(cluster)), "deployments_create", `{"deployment":{"metadata":{"name":"web"},"spec":{"replicas":0,
		"selector":{"matchLabels":{"app":"web"}},"strategy":{"type":"RollingUpdate","rollingUpdate":{"maxSurge":"25%"}},"template":{"spec":{"containers":[{"name":"web"}]}}}}}`)
	deployment, err := cluster.Get(t.Context(), "web", metav1.GetOptions{})
	check(t, err)
	if spec := deployment.Spec; spec.Replicas == nil || *spec.Replicas != 0 || spec.Strategy.RollingUpdate.MaxSurge.StrVal != "25%" {
		t.Errorf("the deployment arrived as %v", deployment)
	}
}
