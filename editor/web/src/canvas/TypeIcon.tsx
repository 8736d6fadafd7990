import {
  ArrowRight,
  ArrowRightToLine,
  Ban,
  Check,
  CircleDashed,
  Clock,
  Diamond,
  Dices,
  Gauge,
  Hourglass,
  Layers,
  ListTree,
  type LucideIcon,
  Moon,
  Network,
  Play,
  Radio,
  Repeat,
  RotateCw,
  Rows3,
  Split,
  Timer,
  Variable,
  X,
} from "lucide-react";

const byType = new Map<string, LucideIcon>(
  Object.entries({
    Sequence: ArrowRight,
    MemSequence: ArrowRightToLine,
    Selector: Split,
    MemSelector: Split,
    Parallel: Rows3,
    Random: Dices,
    Utility: Gauge,
    Invert: Ban,
    ForceSuccess: Check,
    ForceFailure: X,
    UntilSuccess: RotateCw,
    UntilFailure: RotateCw,
    Repeat,
    Retry: RotateCw,
    Timeout: Timer,
    Cooldown: Hourglass,
    Wait: Clock,
    Sleep: Moon,
    WaitForEvent: Radio,
    OnEvent: Radio,
    Subtree: Network,
    SetVar: Variable,
    AddVar: Variable,
    CompareVar: Variable,
  }),
);

const byCategory = new Map<string, LucideIcon>(
  Object.entries({ composite: ListTree, decorator: Layers, condition: Diamond, action: Play, score: Gauge }),
);

export function TypeIcon({ type, category }: { type: string; category: string }) {
  const Icon = byType.get(type) ?? byCategory.get(category) ?? CircleDashed;
  return (
    <span className="type-icon" data-category={category}>
      <Icon />
    </span>
  );
}
