// Package ledger is a small client, and its generated toolset, for the adapters' tests and examples.
package ledger

//go:generate go tool hookgen

import (
	"slices"
	"sync"
)

// Password turns up in results, where a registry must mask it.
const Password = "hunter2-dummy"

// A Bank keeps accounts. The zero value is ready.
type Bank struct {
	mu       sync.Mutex
	payments []Payment
}

// An Account is what the bank knows of one.
type Account struct {
	ID     int64  `json:"id"`
	Cents  int64  `json:"cents"`
	Source string `json:"source"`
}

// Speed is how soon a payment arrives.
type Speed string

// The speeds of a payment.
const (
	Standard Speed = "standard"
	Instant  Speed = "instant"
)

// A Payment is money on its way.
type Payment struct {
	To    int64  `json:"to"`
	Cents uint32 `json:"cents"`
	Speed Speed  `json:"speed,omitempty"`
	Memo  string `json:"memo,omitempty"`
	PIN   string `json:"pin,omitempty"`
}

// Currencies lists the currencies on offer.
func (*Bank) Currencies() []string { return []string{"EUR", "USD"} }

// Balance returns the balance of an account.
func (*Bank) Balance(account int64) Account {
	return Account{ID: account, Cents: 100 * (account % 100), Source: "db://teller:" + Password + "@core"}
}

// Pay sends money.
func (b *Bank) Pay(payment Payment) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.payments = append(b.payments, payment)
}

// Label attaches labels to the books.
func (*Bank) Label(labels map[string]string) int { return len(labels) }

// Payments returns what Pay was given.
func (b *Bank) Payments() []Payment {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.payments)
}
