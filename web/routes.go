package web

import (
	"net/http"
	"reflect"

	"github.com/refundry/refundry/domain/auto"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/domain/trace"
	"github.com/refundry/refundry/handlers"
	"github.com/refundry/refundry/handlers/api"
	"github.com/refundry/refundry/handlers/hooks"
	"github.com/refundry/refundry/handlers/mcp"
	"github.com/refundry/refundry/runtime/accounts"
	"github.com/refundry/refundry/runtime/books"
	"github.com/refundry/refundry/runtime/settings"
	"github.com/refundry/refundry/runtime/workflow/desk"
)

var (
	public   []gate.Role
	anyone   = gate.Roles
	workers  = desk.Workers
	handling = ticket.Handlers
	support  = []gate.Role{gate.Support}
	finance  = []gate.Role{gate.Finance}
	approver = []gate.Role{gate.Finance, gate.Support}
	lead     = []gate.Role{gate.Lead}
	admin    = []gate.Role{gate.Admin}
)

const (
	get  = http.MethodGet
	post = http.MethodPost
	v1   = "/api/v1"
	task = "/tickets/:id/tasks/:action/:step"
)

// Pages is every route of the console. They take the session cookie.
var Pages = []Route{
	// Getting in.
	{get, "/healthz", public, handlers.Health},
	{get, "/demo", public, handlers.Demo},
	{get, "/", anyone, handlers.Home},
	{get, "/pulse", anyone, handlers.Pulse},
	{get, "/results/:submission", anyone, handlers.Result},

	{get, "/sign-in", public, handlers.SignInPage},
	{post, "/sign-in", public, handlers.SignIn},
	{get, "/setup/:code", public, handlers.SetupPage},
	{post, "/setup/:code", public, handlers.Setup},
	{get, "/welcome/:code", public, handlers.WelcomePage},
	{post, "/welcome/:code", public, handlers.Welcome},
	{get, "/sign-in/sso", public, handlers.BeginSSO},
	{get, accounts.ProviderReturn, public, handlers.FinishSSO},
	{get, "/forgot", public, handlers.ForgotPage},
	{post, "/forgot", public, handlers.Forgot},
	{post, "/sign-out", anyone, handlers.SignOut},

	{get, "/account", anyone, handlers.Account},
	{post, "/account/password", anyone, handlers.ChangePassword},
	{post, "/account/tokens", anyone, handlers.MakeToken},
	{post, "/account/tokens/:token/revoke", anyone, handlers.RevokeToken},
	{post, "/account/links/:person", shop.Confirmers, handlers.CollectLink},

	// Finding tickets, and sharing them out.
	{get, "/tickets", workers, handlers.Tickets},
	{post, "/tickets", handling, handlers.BulkTickets},
	{post, "/tickets/:id/claim", handling, handlers.Take},
	{post, "/tickets/:id/assign", handling, handlers.Assign},
	{post, "/tickets/:id/snooze", handling, handlers.Snooze},
	{post, "/tickets/:id/wake", handling, handlers.Unsnooze},
	{get, "/tickets/:id/customer", workers, handlers.CustomerOfTicket},
	{get, "/tickets/:id/next", workers, handlers.NextTicket},
	{get, "/orders/:id/customer", workers, handlers.CustomerOfOrder},

	// Bringing tickets and orders in.
	{get, "/new-ticket", support, handlers.NewTicketPage},
	{post, "/new-ticket", support, handlers.NewTicket},

	{get, "/import", support, handlers.ImportPage},
	{post, "/import", support, handlers.Import},
	{get, "/import/progress", support, handlers.ImportProgress},
	{get, "/import/files/:upload", support, handlers.ColumnsPage},
	{post, "/import/files/:upload", support, handlers.MapColumns},
	{post, "/import/files/:upload/stop", support, handlers.StopImport},
	{get, "/import/files/:upload/rejected", support, handlers.DownloadRejected},
	{get, "/import/mappings/:kind/:header", support, handlers.DownloadMapping},
	{post, "/import/mappings/:kind/:header/forget", support, handlers.ForgetMapping},

	// Working on a ticket.
	{get, "/tickets/:id", workers, handlers.Ticket},
	{get, "/tickets/:id/live", workers, handlers.Live},
	{get, "/tickets/:id/files/:file", workers, handlers.Attachment},
	{post, "/tickets/:id/note", workers, handlers.AddNote},
	{post, "/tickets/:id/read", workers, handlers.MarkRead},
	{post, "/tickets/:id/stop-payment", workers, handlers.StopPayment},
	{post, "/tickets/:id/rerun", handling, handlers.Rerun},
	{post, "/tickets/:id/release", handling, handlers.Release},
	{post, "/tickets/:id/proposal", handling, handlers.Propose},
	{post, "/tickets/:id/link", handling, handlers.Link},
	{post, "/tickets/:id/void", handling, handlers.Void},
	{post, "/tickets/:id/stop-goods", support, handlers.StopGoods},
	{post, "/tickets/:id/ask", handling, handlers.Ask},
	{post, "/tickets/:id/refuse", handling, handlers.Refuse},
	{post, "/tickets/:id/status", handling, handlers.SendStatus},
	{post, "/tickets/:id/reply", handling, handlers.AddReply},
	{post, "/tickets/:id/close", handling, handlers.Close},
	{post, "/tickets/:id/shipment", handling, handlers.RecordShipment},
	{post, "/tickets/:id/return", handling, handlers.RecordReturn},
	{post, "/tickets/:id/payment", handling, handlers.RecordPayment},
	{post, "/tickets/:id/explain", handling, handlers.ExplainRefund},
	{post, "/tickets/:id/refund", handling, handlers.RecordRefund},
	{post, "/tickets/:id/whose", workers, handlers.AnswerWhose},
	{post, "/tickets/:id/total", handling, handlers.LowerTotal},
	{post, "/tickets/:id/facts/:fact/withdraw", workers, handlers.WithdrawFact},

	// Approving.
	{get, "/approvals", finance, handlers.Approvals},
	{get, "/approvals/all", finance, handlers.Queue},
	{get, "/approvals/batch", finance, handlers.ReviewBatch},
	{post, "/approvals/batch", finance, handlers.ApproveBatch},
	{get, "/approvals/:action", finance, handlers.Approvals},
	{post, "/approvals/:action/:verdict", approver, handlers.Decide},
	{get, "/actions/:action", workers, handlers.Action},

	{get, "/limits", settings.Limiters, handlers.Limits},
	{post, "/limits", settings.Limiters, handlers.SetTier},
	{post, "/limits/days", settings.Limiters, handlers.SetLimitDays},
	{post, "/limits/:currency", settings.Limiters, handlers.SetTier},
	{post, "/limits/:currency/remove", settings.Limiters, handlers.RemoveTier},

	{get, "/rule", auto.Revokers, handlers.Rule},
	{post, "/rule/revoke", auto.Revokers, handlers.RevokeRule},
	{get, "/rule/new", finance, handlers.RuleForm},
	{post, "/rule/new", finance, handlers.TryRule},
	{post, "/rule/sign", finance, handlers.SignRule},
	{get, "/rule/reviews", finance, handlers.Reviews},
	{post, "/rule/reviews/:id/sound", finance, handlers.ReviewSound},
	{post, "/rule/reviews/:id/wrong", finance, handlers.ReviewWrong},

	// Carrying steps out by hand.
	{post, task + "/claim", finance, handlers.Claim},
	{post, task + "/unclaim", finance, handlers.Unclaim},
	{post, task + "/paid", finance, handlers.Paid},
	{post, task + "/already-paid", finance, handlers.AlreadyPaid},
	{post, task + "/route", finance, handlers.CorrectRoute},
	{post, task + "/reference", finance, handlers.CorrectReference},
	{post, task + "/failed", finance, handlers.Failed},
	{post, task + "/done", support, handlers.Complete},
	{post, task + "/give-up", approver, handlers.GiveUp},

	{get, "/to-pay", finance, handlers.ToPay},
	{post, "/to-pay/lists", finance, handlers.ClaimList},
	{get, "/to-pay/lists/:list/:format", finance, handlers.DownloadList},
	{post, "/to-pay/references", finance, handlers.ImportReferences},

	// The books.
	{get, "/reconcile", finance, handlers.Reconcile},
	{post, "/reconcile/accept", finance, handlers.AcceptDifferences},
	{post, "/reconcile/whose/:key", finance, handlers.AnswerOnOrder},
	{post, "/reconcile/explain/:key", finance, handlers.ExplainOnOrder},
	{get, "/restore", finance, handlers.Restored},
	{post, "/restore", finance, handlers.ReconcileRestore},

	{get, "/books", finance, handlers.Month},
	{get, "/books/:month", finance, handlers.Month},
	{post, "/books/:month/close", finance, handlers.CloseMonth},
	{get, "/books/:month/export/:format", finance, handlers.ExportMonth},
	{get, "/audit", books.Auditors, handlers.Audit},

	// Watching and measuring the agent.
	{get, "/overview", lead, handlers.Overview},
	{get, "/overview/tickets", lead, handlers.FigureTickets},
	{get, "/traces", workers, handlers.Traces},
	{get, "/traces/:id", workers, handlers.Trace},
	{post, "/traces/:id/replay", lead, handlers.ReplayRun},
	{get, "/traces/:id/json", workers, handlers.TraceJSON},

	{get, "/scorecards", lead, handlers.Scorecard},
	{post, "/scorecards", lead, handlers.RunGate},
	{get, "/scorecards/:id", lead, handlers.Scorecard},
	{get, "/scorecards/:id/cases/:case", lead, handlers.EvalCase},
	{get, "/scorecards/:id/progress", lead, handlers.RunProgress},
	{post, "/scorecards/:id/stop", lead, handlers.StopRun},
	{get, "/scorecards/:id/compare", lead, handlers.CompareRuns},
	{get, "/scorecards/:id/junit", lead, handlers.ScorecardJUnit},
	{get, "/scorecards/suites", lead, handlers.Suites},
	{post, "/scorecards/suites", lead, handlers.UploadSuite},
	{post, "/scorecards/suites/remove", lead, handlers.RemoveSuite},
	{get, "/scorecards/regressions", lead, handlers.DownloadRegressions},
	{get, "/scorecards/regressions/:id", lead, handlers.Regression},
	{get, "/scorecards/regressions/:id/download", lead, handlers.DownloadRegressions},
	{post, "/scorecards/regressions/:id/remove", lead, handlers.RemoveRegression},
	{post, "/tickets/:id/regression", lead, handlers.KeepCorrection},

	{get, "/incidents", lead, handlers.Incidents},
	{get, "/incidents/:id", lead, handlers.Incident},
	{post, "/incidents/:id/switch", lead, handlers.SwitchOverIncident},
	{post, "/incidents/:id/regression", lead, handlers.KeepIncident},
	{post, "/incidents/:id/close", lead, handlers.CloseIncident},
	{get, "/capabilities", settings.Switchers, handlers.Capabilities},
	{post, "/capabilities", settings.Switchers, handlers.Switch},

	// The policy and the notices.
	{get, "/policy", workers, handlers.Policy},
	{get, "/policy/versions/:version", workers, handlers.Policy},
	{post, "/policy/versions/:version/sign", finance, handlers.SignPolicy},
	{post, "/policy/versions/:version/decline", finance, handlers.DeclinePolicy},
	{post, "/policy/versions/:version/withdraw", lead, handlers.WithdrawPolicy},
	{get, "/policy/draft", lead, handlers.DraftForm},
	{post, "/policy/draft", lead, handlers.SaveDraftForm},
	{get, "/policy/draft/yaml", lead, handlers.DraftYAML},
	{post, "/policy/draft/yaml", lead, handlers.SaveDraftYAML},
	{post, "/policy/draft/pack", lead, handlers.StartFromPack},
	{post, "/policy/draft/discard", lead, handlers.DiscardDraft},
	{get, "/policy/draft/review", lead, handlers.ReviewDraft},
	{post, "/policy/draft/review", lead, handlers.SubmitDraft},

	{get, "/notices", lead, handlers.Notices},
	{get, "/notices/:kind/:language", lead, handlers.Template},
	{post, "/notices/:kind/:language", lead, handlers.SaveTemplate},

	// Running the shop.
	{get, "/start", admin, handlers.Checklist},
	{post, "/start/dismiss", admin, handlers.DismissChecklist},
	{get, "/settings", admin, handlers.Settings},
	{post, "/settings/shop", admin, handlers.SaveShop},
	{post, "/settings/self-approval", admin, handlers.SaveSelfApproval},
	{get, "/changes", shop.Confirmers, handlers.Changes},
	{post, "/changes/:id/confirm", shop.Confirmers, handlers.ConfirmChange},
	{post, "/changes/:id/decline", shop.Confirmers, handlers.DeclineChange},

	{get, "/people", admin, handlers.People},
	{post, "/people", admin, handlers.Invite},
	{post, "/people/roles", admin, handlers.SaveRoles},
	{post, "/people/link", admin, handlers.PasswordLink},
	{post, "/people/deactivate", admin, handlers.Deactivate},
	{post, "/people/reactivate", admin, handlers.Reactivate},

	{get, "/connectors", admin, handlers.Connectors},
	{get, "/connectors/:slot/:name", admin, handlers.Connector},
	{post, "/connectors/:slot/:name", admin, handlers.SaveConnector},
	{post, "/connectors/:slot/:name/test", admin, handlers.TestConnector},
	{post, "/connectors/:slot/:name/remove", admin, handlers.RemoveConnector},

	{get, "/erase", admin, handlers.ErasePage},
	{post, "/erase", admin, handlers.PreviewErasure},
	{post, "/erase/confirm", admin, handlers.Erase},
}

// calls is every route of the API. They take a token that has the scope.
var calls = []call{
	{Route{post, v1 + "/orders", support, api.PostOrders}, gate.Submitting,
		"Store orders", reflect.TypeFor[[]order.Public](), reflect.TypeFor[api.Accepted]()},
	{Route{post, v1 + "/tickets", support, api.PostTickets}, gate.Submitting,
		"Store tickets and replies", reflect.TypeFor[[]ticket.Ticket](), reflect.TypeFor[api.Accepted]()},
	{Route{get, v1 + "/tickets/:id", workers, api.GetTicket}, gate.Reading,
		"Read a ticket", nil, reflect.TypeFor[api.TicketResult]()},
	{Route{post, v1 + task + "/done", support, api.PostTaskDone}, gate.DoingTasks,
		"Confirm a task that moves no money", nil, reflect.TypeFor[api.TicketResult]()},
	{Route{get, v1 + "/traces/:id", workers, handlers.TraceJSON}, gate.Reading,
		"Read a trace", nil, reflect.TypeFor[trace.Trace]()},
	{Route{post, v1 + "/approvals/:id/decision", approver, api.PostDecision}, gate.Approving,
		"Decide an approval", reflect.TypeFor[api.Decision](), reflect.TypeFor[api.Decided]()},
	{Route{post, v1 + "/approvals/decisions", approver, api.PostDecisions}, gate.Approving,
		"Decide a batch", reflect.TypeFor[[]api.BatchDecision](), reflect.TypeFor[[]api.Decided]()},
}

// protocols are the routes whose requests others define.
var protocols = []Entry{
	{Route{post, "/mcp", support, mcp.Serve}, accounts.Token, gate.Drafting},
	// A client may try GET to open a stream, and must be told 405.
	{Route{get, "/mcp", support, mcp.Serve}, accounts.Token, gate.Drafting},
	// The handler checks a signature of the raw body.
	{Route: Route{post, "/hooks/:tenant/:slot", public, hooks.Hear}},
}

// bodyLimits is the most bytes that a route takes, where that is not maxForm or, with no sign-in, maxPublicForm.
var bodyLimits = map[string]int64{
	"/import":              handlers.MaxImport,
	"/new-ticket":          maxWithFiles,
	"/tickets/:id/note":    maxWithFiles,
	v1 + "/orders":         api.MaxBody,
	v1 + "/tickets":        api.MaxBody,
	"/scorecards/suites":   handlers.MaxSuite,
	"/hooks/:tenant/:slot": maxHook,
}

const (
	maxPublicForm = 16 << 10
	maxForm       = 1 << 20
	maxHook       = 4 << 20
	maxWithFiles  = 64 << 20
)
