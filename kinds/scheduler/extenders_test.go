package scheduler_test

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"testing"

	"github.com/componentconfig/componentconfig/kinds/internal/kindtest"
	"github.com/componentconfig/componentconfig/kinds/scheduler"
)

func TestExtenders(t *testing.T) {
	kindtest.Run(t, scheduler.Spec, header, []kindtest.Case{
		{Body: "extenders: [{prioritizeVerb: a, weight: 1, managedResources: [{name: example.com/gpu}]}]"},
		{Body: "extenders: [{prioritizeVerb: a}]", Want: "error extenders[0].weight"},
		{Body: "extenders: [{bindVerb: a}, {bindVerb: b}]", Want: "error extenders[1].bindVerb"},
		{Body: "extenders: [{managedResources: [{name: cpu}]}]", Want: "error extenders[0].managedResources[0].name"},
	})
}

// keyPair returns a new certificate and its key, as a file has them.
func keyPair(t *testing.T) (certData, keyData string) {
	t.Helper()
	public, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		t.Fatal(err)
	}
	certificate, err := x509.CreateCertificate(rand.Reader, &x509.Certificate{}, &x509.Certificate{}, public, private)
	if err != nil {
		t.Fatal(err)
	}
	key, err := x509.MarshalPKCS8PrivateKey(private)
	if err != nil {
		t.Fatal(err)
	}
	encode := func(label string, data []byte) string {
		return base64.StdEncoding.EncodeToString(pem.EncodeToMemory(&pem.Block{Type: label, Bytes: data}))
	}
	return encode("CERTIFICATE", certificate), encode("PRIVATE KEY", key)
}

func TestExtenderCertificates(t *testing.T) {
	const (
		format   = "extenders: [{tlsConfig: {caData: '%s', certData: '%s', keyData: '%s'}}]"
		noPEM    = "Y2hhbmdlbWU="
		inConfig = "error extenders[0].tlsConfig."
	)
	certificate, key := keyPair(t)
	_, otherKey := keyPair(t)
	kindtest.Run(t, scheduler.Spec, header, []kindtest.Case{
		{Body: fmt.Sprintf(format, certificate, certificate, key)},
		{Body: fmt.Sprintf(format, noPEM, "", ""), Want: inConfig + "caData"},
		{Body: fmt.Sprintf(format, "", noPEM, key), Want: inConfig + "certData"},
		{Body: fmt.Sprintf(format, "", certificate, otherKey), Want: inConfig + "certData"},
		{Body: fmt.Sprintf(format, "", noPEM, "")}, // without a key it is never read
	})
}
