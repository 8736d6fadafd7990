package fishing_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/thicket/thicket/demo/bots/internal/fishing"
)

func TestEachRequestIsCarriedOutOnceAndInTurn(t *testing.T) {
	server, err := fishing.Listen(1)
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	call := func(request fishing.Request) fishing.Reply {
		client, err := server.Dial(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		defer client.Close()
		reply, err := client.Call(t.Context(), request)
		if err != nil {
			t.Fatal(err)
		}
		return reply
	}
	for _, step := range []struct {
		number  int
		op      string
		fish    int
		refusal string
	}{
		{0, fishing.Login, 0, "out of turn"}, {1, fishing.Fire, 0, "cannot fire while outside"}, {2, "dance", 0, "no operation"},
		{3, fishing.Login, 0, ""}, {4, fishing.Lobby, 0, ""}, {5, fishing.Join, 0, ""}, {6, fishing.Fire, 0, ""},
		{7, fishing.Fire, 99, "no such fish"}, {6, fishing.Fire, 0, "out of turn"}, {9, fishing.Fire, 0, "out of turn"}, {8, fishing.Leave, 0, ""},
	} {
		request := fishing.Request{Player: 1, Number: step.number, Op: step.op, Fish: step.fish}
		reply, again := call(request), call(request)
		if !strings.Contains(reply.Refusal, step.refusal) || (reply.Refusal == "") != (step.refusal == "") || !reflect.DeepEqual(reply, again) {
			t.Errorf("%+v: got %+v and then %+v", step, reply, again)
		}
	}
	if got := server.Account(1); got.Shots != 1 || got.Visits != 1 {
		t.Errorf("the account is %+v", got)
	}
}
