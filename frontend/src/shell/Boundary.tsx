import { Component, type ReactNode } from "react";
import { Heading } from "../parts/Page";

/** Shows a fault in a view, in place of a blank page. */
export class Boundary extends Component<{ children: ReactNode }, { error?: Error }> {
  state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error) {
    return { error };
  }

  render() {
    if (!this.state.error) return this.props.children;
    return (
      <Heading title="This view could not be drawn" lede={this.state.error.message}>
        <button onClick={() => location.reload()}>Reload</button>
      </Heading>
    );
  }
}
