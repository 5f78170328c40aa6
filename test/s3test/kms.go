package s3test

import "net/http"

const (
	sseHeader = "X-Amz-Server-Side-Encryption"
	keyHeader = sseHeader + "-Aws-Kms-Key-Id"
)

// RequireKMS is a Fault that answers as Amazon does for a bucket whose policy demands SSE-KMS with KMSKeyARN. It
// encrypts nothing.
func RequireKMS(w http.ResponseWriter, r *http.Request, next http.Handler) {
	query := r.URL.Query()
	creates := r.Method == http.MethodPut && !query.Has("partNumber") || r.Method == http.MethodPost && query.Has("uploads")
	switch asked := r.Header.Get(sseHeader) == "aws:kms"; {
	case creates && !asked:
		Refuse(w, r, http.StatusForbidden, "AccessDenied")
	case creates && r.Header.Get(keyHeader) != KMSKeyARN:
		Refuse(w, r, http.StatusBadRequest, "KMS.NotFoundException")
	case !creates && asked:
		Refuse(w, r, http.StatusBadRequest, "InvalidArgument")
	default:
		w.Header().Set(sseHeader, "aws:kms")
		w.Header().Set(keyHeader, KMSKeyARN)
		next.ServeHTTP(w, r)
	}
}
