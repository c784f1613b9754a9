import { type Member, type Shape, type Surface, shortForm } from "./graph.js";
import { isShorterForm, isTypeParameter } from "./type-parameters.js";

/**
 * Which way values of a type pass between consumers and the package. An input may get wider and an
 * output narrower, but what goes both ways must stay as it is.
 */
export type Flow = "input" | "output" | "both";

const OPPOSITE: Record<Flow, Flow> = { input: "output", output: "input", both: "both" };

/** The forms whose parts flow as the whole does. */
const CONTAINERS = new Set([
  ..."object union intersection generic value ArrayType TupleType".split(" "),
  ..."OptionalType RestType NamedTupleMember".split(" "),
  "TypeOperator ReadonlyKeyword",
]);

/** Other packages' generic types whose type arguments flow as the whole does. */
const COVARIANT = new Set(
  [
    ..."Array ReadonlyArray Set ReadonlySet Map ReadonlyMap Promise PromiseLike".split(" "),
    ..."Iterable AsyncIterable IterableIterator AsyncIterableIterator".split(" "),
    ..."Readonly Partial NonNullable".split(" "),
    "@pulumi/pulumi.Input",
    "@pulumi/pulumi.Output",
  ].map(shortForm),
);

/** How each part of a released surface flows, going by where the package takes and gives it. */
export class Flows {
  private readonly classInstances = new Set<Shape | undefined>();
  private readonly uses = new Map<Shape, Flow>();

  constructor(private readonly surface: Surface) {
    for (const { form, members } of surface) {
      const instance = form === "value" ? this.shapeOf(members.get("prototype")) : undefined;
      const generic = instance?.form === "generic";
      this.classInstances.add(generic ? this.shapeOf(instance.members.get("0")) : instance);
    }
    const queue = surface
      .filter(({ form }) => form === "value")
      .map((shape) => ({ shape, flow: "output" as Flow }));
    for (const { shape, flow } of queue) {
      const known = this.uses.get(shape);
      if (known === flow || known === "both") continue;
      this.uses.set(shape, known ? "both" : flow);
      for (const [name, member] of shape.members) {
        if (isShorterForm(name)) continue;
        const part = this.shapeOf(member) as Shape;
        queue.push({ shape: part, flow: this.ofMember(shape, name, flow) });
      }
    }
  }

  /** How a member flows when its owner flows in the given way. */
  ofMember(owner: Shape, name: string, flow: Flow): Flow {
    const { form, members } = owner;
    const member = members.get(name);
    if (form === "package") return "output";
    if (form === "module") return name === "0" ? "input" : this.ofExport(member);
    if (form === "value" && name === "prototype") return "both";
    // Only the package implements a class, and consumers may assign to its other properties.
    if (this.classInstances.has(owner)) return member?.presence === "provided" ? "output" : "both";
    if (form === "generic" && isTypeParameter(name)) return "input";
    if (form === "bound") return name === "0" ? flow : "both";
    if (form === "function" || form === "constructor") {
      return name === "result" ? flow : OPPOSITE[flow];
    }
    if (form === "apply" && name !== "0") {
      const generic = this.shapeOf(members.get("0"))?.form ?? "";
      return COVARIANT.has(generic) || (generic === "Record" && name === "2") ? flow : "both";
    }
    return CONTAINERS.has(form) || form === "apply" || jsonTypesOf(owner) ? flow : "both";
  }

  /** Whether consumers write objects of this shape, methods included, for the package to call. */
  isImplementedByConsumers(shape: Shape): boolean {
    return (this.uses.get(shape) ?? "output") !== "output" && !this.classInstances.has(shape);
  }

  private ofExport(member: Member | undefined): Flow {
    const shape = this.shapeOf(member);
    if (!shape || shape.form === "value") return "output";
    // Nothing says what consumers do with a type that the package itself neither takes nor gives.
    const flow = this.uses.get(shape) ?? "both";
    // Consumers spell out the values of a named union, even one that they are only given.
    if (flow === "output" && shape.form === "union") return "both";
    // A plain `string` is the same shape wherever it stands, so its uses say nothing of this name.
    return shape.members.size === 0 && shape.form !== "object" ? "both" : flow;
  }

  private shapeOf(member: Member | undefined): Shape | undefined {
    return member && this.surface[member.shape];
  }
}

/** The types that a JSON Schema's shape allows. An empty list allows all. */
export function jsonTypesOf({ form }: Shape): string[] | undefined {
  const types = form.split(",").filter(Boolean);
  const valid = types.every((type) => /^(array|boolean|integer|number|object|string)$/.test(type));
  return valid ? types : undefined;
}
