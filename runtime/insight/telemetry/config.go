// Package telemetry exports spans over OTLP, and Prometheus metrics. It receives the redacted traces after their
// commit, and imports only the pure packages.
// It uses only OpenTelemetry's protobuf types: the SDK adds 3 MB to a server that is at 99 of its 100 MB.
package telemetry

import (
	"cmp"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// Collector is where spans go.
type Collector struct {
	URL      string
	Headers  map[string]string
	Timeout  time.Duration
	Resource map[string]string
}

// CollectorFrom reads the standard OTEL_ variables. With no endpoint among them there is no collector.
// No error repeats a value, since an endpoint or a header may hold a credential.
func CollectorFrom(env func(string) string) (*Collector, error) {
	const prefix = "OTEL_EXPORTER_OTLP_"
	option := func(name string) string { return cmp.Or(env(prefix+"TRACES_"+name), env(prefix+name)) }
	disabled := strings.EqualFold(env("OTEL_SDK_DISABLED"), "true") || env("OTEL_TRACES_EXPORTER") == "none"
	if option("ENDPOINT") == "" || disabled {
		return nil, nil
	}
	endpoint, err := url.Parse(option("ENDPOINT"))
	if err != nil || endpoint.Host == "" || endpoint.Scheme != "http" && endpoint.Scheme != "https" {
		return nil, fmt.Errorf("%sENDPOINT must be a URL such as http://localhost:4318", prefix)
	}
	if env(prefix+"TRACES_ENDPOINT") == "" {
		endpoint = endpoint.JoinPath("v1/traces")
	}
	if protocol := option("PROTOCOL"); protocol != "" && protocol != "http/protobuf" {
		return nil, fmt.Errorf("%sPROTOCOL must be http/protobuf, which a collector takes on port 4318", prefix)
	}
	milliseconds, err := strconv.Atoi(cmp.Or(option("TIMEOUT"), "10000"))
	if err != nil || milliseconds < 1 {
		return nil, fmt.Errorf("%sTIMEOUT must be a number of milliseconds", prefix)
	}
	c := &Collector{URL: endpoint.String(), Timeout: time.Duration(milliseconds) * time.Millisecond}
	c.Headers, err = pairs(prefix+"HEADERS", option("HEADERS"))
	if err != nil {
		return nil, err
	}
	c.Resource, err = pairs("OTEL_RESOURCE_ATTRIBUTES", env("OTEL_RESOURCE_ATTRIBUTES"))
	if err != nil {
		return nil, err
	}
	c.Resource["service.name"] = cmp.Or(env("OTEL_SERVICE_NAME"), c.Resource["service.name"], "refundry")
	return c, nil
}

func pairs(variable, text string) (map[string]string, error) {
	all := map[string]string{}
	for _, pair := range strings.FieldsFunc(text, func(r rune) bool { return r == ',' }) {
		key, escaped, found := strings.Cut(pair, "=")
		value, err := url.PathUnescape(strings.TrimSpace(escaped))
		key = strings.TrimSpace(key)
		if !found || key == "" || err != nil {
			return nil, fmt.Errorf("%s must be written key=value,key=value", variable)
		}
		all[key] = value
	}
	return all, nil
}
