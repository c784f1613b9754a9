import { groupOf } from "@kindsmith/core/model/query";
import { type Key, Node } from "@kindsmith/core/sources/io/node";
import { decodeText } from "@kindsmith/core/sources/io/text";
import { documentsOf, type FilePosition, ifReadable, type ManifestFile } from "../files.js";
import { type ManifestObject, objectsIn, textAt, valueAt } from "../objects.js";
import { type Resolved, resolveValues } from "../values/resolve.js";

/** An object that says what to deploy, or that such an object refers to. */
export class Item {
  private known: Resolved | undefined;

  constructor(
    readonly written: ManifestObject,
    readonly file: ManifestFile,
  ) {}

  /** The objects of a file, if it can be read and its text has a sign of those that are wanted. */
  static in(file: ManifestFile, mayHoldAny: (text: string) => boolean): Item[] {
    const read = () =>
      mayHoldAny(decodeText(file.read(), file.file))
        ? documentsOf(file).flatMap(({ node }) => [...objectsIn(node)])
        : [];
    return (ifReadable(read) ?? []).map((object) => new Item(object, file));
  }

  /** As in `Kustomization.kustomize.toolkit.fluxcd.io`. */
  get type(): string {
    return `${this.written.kind}.${groupOf(this.written.apiVersion)}`;
  }

  /** With its variables substituted, which must therefore be known by now. */
  get resolved(): Resolved {
    this.known ??= resolveValues(this.written, this.file);
    return this.known;
  }

  get value(): unknown {
    return this.resolved.object.node.value;
  }

  get spec(): unknown {
    return valueAt(this.value, "spec");
  }

  get name(): string {
    return textAt(this.value, "metadata", "name");
  }

  get namespace(): string {
    return textAt(this.value, "metadata", "namespace") || (this.file.namespace ?? "");
  }

  get title(): string {
    return `${this.written.kind} ${this.namespace && `${this.namespace}/`}${this.name}`;
  }

  /** Where the user wrote a value of it. */
  placeOf(...steps: Key[]): FilePosition {
    const { node, at } = this.written;
    const inSource = this.file.sourceMapOf?.(this.written)?.(steps);
    const { file, line, column } = inSource ?? {
      file: this.file.file,
      line: 1,
      column: 1,
      ...node.origin.locate?.([...at, ...steps]),
    };
    return { file, line, column };
  }

  /** A part of it as a document of its own, whose positions are those that the user wrote. */
  part(value: unknown, ...steps: Key[]): Node {
    const locate = (path: readonly Key[]) => this.placeOf(...steps, ...path);
    return new Node(value, { file: this.placeOf().file, locate });
  }
}
