import type { TreeField, TreeNode } from "../../shared/pages";
import { Markup } from "../markup";

type ConstraintsProps = Pick<TreeField, "values" | "meanings" | "facts" | "rules" | "history"> &
  Pick<TreeNode, "symbol">;

/** What is known of a value beside its description. */
export function Constraints(props: ConstraintsProps) {
  const { values, meanings, facts = [], rules = [], history, symbol } = props;
  const changes = history?.filter(({ change }) => change === "changed") ?? [];
  if (!values && !symbol && facts.length + rules.length + changes.length === 0) return null;
  return (
    <dl className="facts">
      {values && (
        <div className={meanings ? "wide explained" : "wide"}>
          <dt>Values</dt>
          {values.map((value, index) => (
            <dd key={value}>
              <code>{value}</code>
              {meanings?.[index] && <Markup html={meanings[index]} />}
            </dd>
          ))}
        </div>
      )}
      {facts.map(([label, value]) => (
        <div key={label + value}>
          <dt>{label}</dt>
          <dd>
            <code>{value}</code>
          </dd>
        </div>
      ))}
      {symbol && (
        <div>
          <dt>Class</dt>
          <dd>
            <a href={symbol.href}>{symbol.label}</a>
          </dd>
        </div>
      )}
      {changes.map(({ version, text }) => (
        <div key={version} className="wide">
          <dt>In {version}</dt>
          <dd>{text}</dd>
        </div>
      ))}
      {rules.map(({ rule, message, messageExpression, each }) => (
        <div key={`${each} ${rule} ${message}`} className="wide rule">
          <dt>{each ? `Rule on each ${each}` : "Rule"}</dt>
          <dd>
            {message ? (
              <details>
                <summary>{message}</summary>
                <code>{rule}</code>
              </details>
            ) : (
              <code>{rule}</code>
            )}
            {messageExpression && (
              <>
                Its message is <code>{messageExpression}</code>
              </>
            )}
          </dd>
        </div>
      ))}
    </dl>
  );
}
