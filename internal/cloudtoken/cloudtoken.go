// Package cloudtoken names the ServiceAccount tokens that a control-plane-operator's pod gets for the clouds. One
// operator projects them, and the other reads them.
package cloudtoken

const (
	// Dir is where they are mounted.
	Dir = "/var/run/secrets/holdfast"
	// Flag tells the control-plane-operator that directory.
	Flag = "cloud-token-dir"
)

// Token is a file in Dir. The Kubernetes API server does not accept it, since it is for another audience.
type Token struct {
	File, Audience string
}

// The tokens, with the audiences that each cloud expects by default.
var (
	AWS   = Token{File: "aws", Audience: "sts.amazonaws.com"}
	Azure = Token{File: "azure", Audience: "api://AzureADTokenExchange"}
)
