import { Link, Route, Switch } from "wouter";
import { Home } from "../home/Home";
import { IndividualPage } from "../individual/IndividualPage";
import { Launch } from "../launch/Launch";
import { Library } from "../library/Library";
import { Heading } from "../parts/Page";
import { Compare } from "../runs/Compare";
import { RunList } from "../runs/RunList";
import { RunPage } from "../runs/RunPage";
import { StudyEditor } from "../studies/StudyEditor";
import { StudyList } from "../studies/StudyList";
import { StudyPage } from "../studies/StudyPage";

function NotFound() {
  return (
    <Heading
      eyebrow="Not found"
      title="Nothing lives here"
      lede={<Link href="/">Go back to the front page</Link>}
    />
  );
}

export function Routes() {
  return (
    <Switch>
      <Route path="/" component={Home} />
      <Route path="/launch" component={Launch} />
      <Route path="/runs" component={RunList} />
      <Route path="/compare" component={Compare} />
      <Route path={/^\/runs\/(?<id>\d+)(?:\/(?<view>map|dashboard|label|agreement|rejected|marked))?$/}>
        {({ id, view }) => <RunPage key={id} id={Number(id)} view={view} />}
      </Route>
      <Route path="/studies" component={StudyList} />
      <Route path="/studies/new" component={StudyEditor} />
      <Route path={/^\/studies\/(?<id>\d+)(?:\/(?<view>niches|archives|patterns|tests|runs|data))?$/}>
        {({ id, view }) => <StudyPage key={id} id={Number(id)} view={view} />}
      </Route>
      <Route path={/^\/individuals\/(?<id>\d+)(?:\/(?<view>novelty|kin|tweak))?$/}>
        {({ id, view }) => <IndividualPage key={id} id={Number(id)} view={view} />}
      </Route>
      <Route path={/^\/library(?:\/(?<view>add|starters|catalogue))?$/}>
        {({ view }) => <Library view={view} />}
      </Route>
      <Route component={NotFound} />
    </Switch>
  );
}
