package db

// Stores are the SQL of a transaction, by subject. The queries of pages are in package read.
type Stores struct {
	Catalogue   CatalogueStore
	Chain       ChainStore
	Connectors  ConnectorStore
	Differences DifferenceStore
	Due         DueStore
	Figures     FigureStore
	Incidents   IncidentStore
	Jobs        JobStore
	Ledger      LedgerStore
	Models      ModelStore
	Orders      OrderStore
	Outbox      OutboxStore
	Payments    PaymentStore
	People      PeopleStore
	Policies    PolicyStore
	Returns     ReturnStore
	Rules       RuleStore
	Runs        RunStore
	Search      SearchStore
	Submissions SubmissionStore
	Suites      SuiteStore
	Syncs       SyncStore
	Tenants     TenantStore
	Tickets     TicketStore
	Uploads     UploadStore
}

// withStores binds each store to the transaction.
func (tx *Tx) withStores() *Tx {
	tx.Stores = Stores{
		Catalogue:   CatalogueStore{tx},
		Chain:       ChainStore{tx},
		Connectors:  ConnectorStore{tx},
		Differences: DifferenceStore{tx},
		Due:         DueStore{tx},
		Figures:     FigureStore{tx},
		Incidents:   IncidentStore{tx},
		Jobs:        JobStore{tx},
		Ledger:      LedgerStore{tx},
		Models:      ModelStore{tx},
		Orders:      OrderStore{tx},
		Outbox:      OutboxStore{tx},
		Payments:    PaymentStore{tx},
		People:      PeopleStore{tx},
		Policies:    PolicyStore{tx},
		Returns:     ReturnStore{tx},
		Rules:       RuleStore{tx},
		Runs:        RunStore{tx},
		Search:      SearchStore{tx},
		Submissions: SubmissionStore{tx},
		Suites:      SuiteStore{tx},
		Syncs:       SyncStore{tx},
		Tenants:     TenantStore{tx},
		Tickets:     TicketStore{tx},
		Uploads:     UploadStore{tx},
	}
	return tx
}
