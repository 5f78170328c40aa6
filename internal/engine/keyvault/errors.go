package keyvault

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/runtime"

	"github.com/hcp-holdfast/holdfast/internal/engine/azure"
)

// maxCause has room for the caller and the action that a refusal by Azure RBAC names.
const maxCause = 800

// secretLike matches a token, and key material in any form that the vault has seen. A GUID is too short for it.
var secretLike = regexp.MustCompile(`eyJ[\w.-]+|[\w-]{40,}`)

// failure adds the vault's own words, since its code is Forbidden for a missing role, a firewall and a disabled key alike.
func (v Vault) failure(doing string, err error) error {
	explained := azure.Explain(doing, v.Origin, err)
	if response, ok := errors.AsType[*azcore.ResponseError](err); ok {
		var body struct {
			Error struct {
				Message    string
				InnerError struct{ Code string }
			}
		}
		data, _ := runtime.Payload(response.RawResponse)
		_ = json.Unmarshal(data, &body) // Any other body has no cause to give.
		if words := strings.Fields(body.Error.InnerError.Code + " " + body.Error.Message); len(words) > 0 {
			return fmt.Errorf("%w: %.*q", explained, maxCause, secretLike.ReplaceAllString(strings.Join(words, " "), "..."))
		}
	}
	return explained
}
