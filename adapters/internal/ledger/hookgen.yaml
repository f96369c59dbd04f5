client: github.com/hookgen/hookgen/adapters/internal/ledger.Bank
tool_prefix: bank
allowed_methods: [Currencies, Balance, Pay, Label]
defer_loading: true
visible: [Currencies]
read_only: [Currencies, Balance]
approval: [Pay]
sensitive: [pin]
