package objects

import _ "embed"

// Shop is a namespace with an application in it, for deleting by mistake. It needs ShopCRD.
//
//go:embed shop.yaml
var Shop string

// ShopCRD defines its custom resource.
//
//go:embed shop-crd.yaml
var ShopCRD string
