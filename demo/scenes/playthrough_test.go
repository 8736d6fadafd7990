package scenes_test

import (
	"testing"

	"github.com/thicket/thicket/demo/internal/stealth"
	"github.com/thicket/thicket/demo/scenes"
)

func (p play) robLibrary() {
	p.walk(4, 11)
	p.await("the librarian to go by", func() bool { return p.near("librarian", stealth.Cell(2, 5), 0.5) })
	p.use()
	p.walk(2, 8)
	p.await("the librarian to turn", func() bool { return p.near("librarian", stealth.Cell(4, 1), 0.5) })
	p.walk(2, 2)
	p.walk(2, 8)
	p.walk(4, 11)
	p.use()
}

func (p play) crossGatehouse() {
	p.walk(9, 18)
	p.await("the sentry to look at the gate", func() bool { return p.facing("gate sentry").X < -0.8 })
	p.await("the sentry to look away", func() bool { return p.facing("gate sentry").X > -0.5 })
	p.walk(12, 20)
	p.await("the sentry to look at the gate", func() bool { return p.facing("gate sentry").X < -0.8 })
	p.walk(21, 20)
	p.await("the sentry to look away", func() bool { return p.facing("gate sentry").X > 0 })
	p.await("the sentry to look at the gate", func() bool { return p.facing("gate sentry").X < -0.8 })
	p.walk(21, 18)
	p.use()
	p.walk(23, 18)
	p.use()
}

func (p play) stoneDog() {
	p.walk(25, 19)
	p.await("a clear throw", func() bool {
		_, landing := p.Stealth.Aim(p.place("dog"))
		return p.action("dog") == "LookAround" && p.near("dog", landing, 0.3)
	})
	p.throw(p.place("dog"))
	p.await("the hit", func() bool { return p.mood("dog") == stealth.Afraid })
}

func (p play) robVault() {
	p.await("the sentry to look at the steps", func() bool { return p.facing("vault sentry").X > 0 })
	p.await("the sentry to look away", func() bool { return p.facing("vault sentry").X < 0 })
	p.walk(37, 14)
	p.await("the sentry to look at the steps", func() bool { return p.facing("vault sentry").X > 0 })
	p.await("the sentry to look at the arch", func() bool { return p.facing("vault sentry").X < -0.8 })
	p.walk(36, 12)
	p.throw(stealth.Cell(30, 12))
	p.walk(38, 8)
	p.walk(33, 8)
	p.use()
	p.walk(33, 6)
	p.use()
	p.walk(37, 2)
	p.walk(33, 6)
	p.await("the sentry's return", func() bool {
		return p.mood("vault sentry") == stealth.Calm && p.facing("vault sentry").X < -0.8 && p.action("vault sentry") == "Wait"
	})
	p.use()
}

func TestACarefulThiefWins(t *testing.T) {
	p := newPlay(t)
	p.robLibrary()
	p.crossGatehouse()
	p.stoneDog()
	p.walk(34, 18)
	p.robVault()
	if p.Stealth.Outcome != stealth.Playing || p.Stealth.GemsTaken() != 3 {
		t.Fatalf("before the exit: %v, with %d gems", p.Stealth.Outcome, p.Stealth.GemsTaken())
	}
	p.travel(stealth.Exit, false)
	if p.Stealth.Outcome != stealth.Escaped || p.Stealth.Seen {
		t.Errorf("%v, and seen: %v", p.Stealth.Outcome, p.Stealth.Seen)
	}
}

func TestGoingStraightForTheGemsIsCaught(t *testing.T) {
	t.Run("walking", func(t *testing.T) { rush(t, false) })
	t.Run("running", func(t *testing.T) { rush(t, true) })
}

func rush(t *testing.T, running bool) {
	p := newPlay(t)
	p.travel(stealth.Cell(4, 11), running)
	p.use()
	for _, to := range []vec{stealth.Gems[0], stealth.Gems[2], stealth.Cell(33, 8)} {
		p.travel(to, running)
	}
	p.use()
	p.travel(stealth.Gems[1], running)
	p.travel(stealth.Exit, running)
	if p.Stealth.Outcome != stealth.Caught || p.body("player").Health != 0 {
		t.Fatalf("%v, with %+v", p.Stealth.Outcome, p.body("player"))
	}
	at, stones := p.place("player"), p.Stealth.StonesLeft()
	run(p.Scene, 60, scenes.Input{Move: vec{X: -1}, Throw: true, Aim: stealth.Start})
	if p.place("player") != at || p.Stealth.StonesLeft() != stones {
		t.Error("the player still acts after being caught")
	}
}

func TestAStoneLuresTheSentryAway(t *testing.T) {
	const sentry = "gate sentry"
	p := newPlay(t)
	post, corner := p.place(sentry), stealth.Cell(12, 17)
	p.walk(7, 15)
	if run(p.Scene, 600, scenes.Input{}); p.place(sentry) != post {
		t.Fatalf("with no stone, the sentry went to %v", p.place(sentry))
	}
	p.throw(corner)
	p.walk(7, 12)
	p.await("the sentry to come and look", func() bool { return p.near(sentry, corner, 1.5) })
	if p.mood(sentry) != stealth.Curious || p.Stealth.StonesLeft() != 2 {
		t.Errorf("the sentry is %s, and %d stones are left", p.mood(sentry), p.Stealth.StonesLeft())
	}
	p.await("the sentry to go back", func() bool { return p.near(sentry, post, 0.2) && p.mood(sentry) == stealth.Calm })
	if p.Stealth.Seen {
		t.Error("the player was seen")
	}
	if p.travel(corner, false); p.Stealth.StonesLeft() != 3 {
		t.Error("the stone was not picked up")
	}
}

func TestAHurtDogHidesUntilItHeals(t *testing.T) {
	p := newPlay(t)
	p.robLibrary()
	p.crossGatehouse()
	p.stoneDog()
	p.await("the kennel", func() bool { return p.action("dog") == "LickWounds" && p.near("dog", stealth.Kennel, 0.6) })
	p.walk(23, 13)
	p.await("the dog to roam again", func() bool { return p.action("dog") == "Wander" })
	if dog := p.body("dog"); dog.Health != dog.MaxHealth {
		t.Errorf("the dog is %+v", dog)
	}
}

func TestAPatrollerCallsForHelp(t *testing.T) {
	p := newPlay(t)
	p.walk(4, 11)
	p.await("another patroller near the library", func() bool { return p.near("hall patroller", stealth.Cell(12, 11), 0.5) })
	p.use()
	p.until("the librarian's alarm", scenes.Input{GoTo: true, Point: stealth.Cell(8, 6)}, func() bool { return p.mood("librarian") == stealth.Alert })
	run(p.Scene, 2, scenes.Input{})
	if near, far := p.mood("hall patroller"), p.mood("vault sentry"); near == stealth.Calm || far != stealth.Calm {
		t.Errorf("the patroller behind the wall is %s, and the distant sentry %s", near, far)
	}
}

func TestRunningIsHeardAndWalkingIsNot(t *testing.T) {
	for _, running := range []bool{false, true} {
		p := newPlay(t)
		p.walk(1, 11)
		p.await("the librarian behind the wall", func() bool { return p.near("librarian", stealth.Cell(5, 8), 0.5) })
		p.travel(stealth.Cell(7, 11), running)
		if heard := p.mood("librarian") == stealth.Curious; heard != running {
			t.Errorf("running %v: heard %v", running, heard)
		}
	}
}

func TestTheExitNeedsTheGems(t *testing.T) {
	p := play{Scene: open(t, "stealth", scenes.Options{Agents: 1}), t: t}
	if p.dash(38, 10); p.Stealth.Outcome != stealth.Playing {
		t.Errorf("%v with no gems", p.Stealth.Outcome)
	}
}

func TestADoorStopsThePlayerUntilOpened(t *testing.T) {
	p, north := newPlay(t), scenes.Input{Move: vec{Y: -1}}
	p.walk(4, 12)
	if run(p.Scene, 60, north); p.place("player").Y < 11 {
		t.Fatalf("the player went through the shut door, to %v", p.place("player"))
	}
	p.use()
	p.until("the doorway", north, func() bool { return p.place("player").Y < 10.6 })
	if p.use(); !p.Stealth.Open[2] {
		t.Error("the door shut on the player")
	}
}
