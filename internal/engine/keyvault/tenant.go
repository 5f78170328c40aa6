package keyvault

import (
	"context"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/policy"
)

// ownTenant signs in to the credential's tenant, not the one in the vault's challenge. That is a GUID in lower case,
// and azidentity refuses it if the credential spells the same tenant in upper case or as a domain.
type ownTenant struct {
	azcore.TokenCredential
}

func (c ownTenant) GetToken(ctx context.Context, options policy.TokenRequestOptions) (azcore.AccessToken, error) {
	options.TenantID = ""
	return c.TokenCredential.GetToken(ctx, options)
}
