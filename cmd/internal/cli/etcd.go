package cli

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/pflag"
	clientv3 "go.etcd.io/etcd/client/v3"
	"go.uber.org/zap"
	"golang.org/x/term"

	"github.com/hcp-holdfast/holdfast/internal/engine/member"
)

// AddEtcdFlags registers etcdctl's connection flags. Call the result once they are parsed; a flag that was not given
// is then taken from its ETCDCTL_ variable. Each call reads the certificate files anew, and calls may be concurrent.
func AddEtcdFlags(flags *pflag.FlagSet) func() (member.Config, error) {
	var (
		config member.Config
		secure clientv3.SecureConfig
	)
	own := pflag.NewFlagSet("etcd", pflag.ContinueOnError)
	own.StringSliceVar(&config.Endpoints, "endpoints", []string{"127.0.0.1:2379"}, "client URLs of the etcd members")
	own.StringVar(&secure.Cacert, "cacert", "", "file of the CA that signed etcd's certificate")
	own.StringVar(&secure.Cert, "cert", "", "file of the client certificate")
	own.StringVar(&secure.Key, "key", "", "file of the client key")
	own.BoolVar(&secure.InsecureSkipVerify, "insecure-skip-tls-verify", false, "do not check etcd's certificate")
	own.StringVar(&config.Username, "user", "", "etcd user, as NAME or NAME:PASSWORD")
	own.StringVar(&config.Password, "password", "", "password of the etcd user; prefer ETCDCTL_PASSWORD")
	own.DurationVar(&config.Timeout, "dial-timeout", member.DefaultTimeout, "how long a member has to answer a health check")
	flags.AddFlagSet(own)

	// Once only: setting a list from its variable again would add to it.
	settle := sync.OnceValue(func() error {
		if err := fromEnvironment(own); err != nil {
			return err
		}
		config.Endpoints = strings.Fields(strings.Join(config.Endpoints, " "))
		if err := checkEndpoints(config.Endpoints); err != nil {
			return err
		}
		// The error for a file that does not exist would quote the key.
		if files := secure.Cacert + secure.Cert + secure.Key; strings.Contains(files, "-----BEGIN") || strings.Contains(files, "LS0tLS1CRUdJT") {
			return Usagef("--cacert, --cert and --key take the names of files, not PEM data or its base64")
		}
		secure.InsecureTransport = true // As in etcdctl: no TLS unless a flag or an https endpoint asks for it.
		return completePassword(&config)
	})
	return func() (member.Config, error) {
		if err := settle(); err != nil {
			return member.Config{}, err
		}
		client, err := clientv3.NewClientConfig(&clientv3.ConfigSpec{Secure: &secure}, zap.NewNop())
		if err != nil {
			return member.Config{}, Usagef("--cacert, --cert and --key: %w", err)
		}
		current := config
		current.TLS = client.TLS
		return current, nil
	}
}

// These match text, since gRPC keeps no more of a connection's error.
var (
	hangUp   = regexp.MustCompile(`server preface|handshake failed: EOF|broken pipe|connection reset|remote error: tls`)
	distrust = regexp.MustCompile(`x509: |remote error: tls|does not look like a TLS handshake`)
)

// WrongTLS reports whether a handshake with etcd failed for what one side presented.
func WrongTLS(err error) bool {
	return errors.Is(err, member.ErrUnhealthy) && distrust.MatchString(err.Error())
}

// EtcdHungUp reports whether etcd closed a connection, which is often all that a client sees of wrong TLS settings.
func EtcdHungUp(err error) bool {
	return errors.Is(err, member.ErrUnhealthy) && hangUp.MatchString(err.Error())
}

func checkEndpoints(endpoints []string) error {
	if len(endpoints) == 0 {
		return Usagef("--endpoints is empty")
	}
	for _, endpoint := range endpoints {
		if strings.Contains(endpoint, "@") {
			return Usagef("an endpoint holds a user name: give that with --user")
		}
		if scheme, _, found := strings.Cut(endpoint, "://"); found && !slices.Contains([]string{"http", "https", "unix", "unixs"}, scheme) {
			return Usagef("the endpoint %s is not an http, https, unix or unixs URL", endpoint)
		}
	}
	return nil
}

func fromEnvironment(flags *pflag.FlagSet) (err error) {
	flags.VisitAll(func(f *pflag.Flag) {
		name := "ETCDCTL_" + strings.ToUpper(strings.ReplaceAll(f.Name, "-", "_"))
		if value := os.Getenv(name); value != "" && !f.Changed {
			if setErr := f.Value.Set(value); setErr != nil {
				err = errors.Join(err, Usagef("%s: %w", name, setErr))
			}
		}
	})
	return err
}

func completePassword(config *member.Config) error {
	if config.Username == "" || config.Password != "" {
		return nil
	}
	if config.Username, config.Password, _ = strings.Cut(config.Username, ":"); config.Password != "" {
		return nil
	}
	if !term.IsTerminal(int(os.Stdin.Fd())) {
		return Usagef("--user needs a password: set ETCDCTL_PASSWORD")
	}
	fmt.Fprint(os.Stderr, "Password: ")
	password, err := term.ReadPassword(int(os.Stdin.Fd()))
	fmt.Fprintln(os.Stderr)
	config.Password = string(password)
	return err
}
