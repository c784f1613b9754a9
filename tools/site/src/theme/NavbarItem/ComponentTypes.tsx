import DefaultNavbarItem from "@theme/NavbarItem/DefaultNavbarItem";
import ComponentTypes from "@theme-init/NavbarItem/ComponentTypes";
import { useContext } from "react";
import { NAVBAR_ITEMS } from "../../shared/names";
import { useDelegatedClicks } from "../../ui/delegated-clicks";
import { Search } from "../../ui/search";
import { useSections } from "../../ui/sections";
import { OpenPage, useEdition } from "../../ui/site";
import { VersionSwitcher } from "../../ui/version-switcher";

/** On a phone, Docusaurus draws each item a second time, in its menu. */
interface ItemProps {
  mobile?: boolean;
  onClick?: () => void;
}

function VersionItem({ mobile }: ItemProps) {
  const page = useContext(OpenPage);
  const chosen = useEdition(page);
  useDelegatedClicks();
  return mobile ? null : (
    <div className="kindsmith">
      <VersionSwitcher chosen={chosen} counterparts={page?.counterparts} />
    </div>
  );
}

function SearchItem({ mobile }: ItemProps) {
  const chosen = useEdition(useContext(OpenPage));
  useDelegatedClicks();
  return mobile ? null : (
    <div className="kindsmith">
      <Search chosen={chosen} />
    </div>
  );
}

function SectionItems({ mobile, onClick }: ItemProps) {
  const { sections, current } = useSections(useEdition(useContext(OpenPage)));
  return sections.map(({ label, href }) => (
    <DefaultNavbarItem
      key={label}
      label={label}
      to={href}
      mobile={mobile}
      onClick={onClick}
      isActive={() => href === current}
    />
  ));
}

export default {
  ...ComponentTypes,
  [NAVBAR_ITEMS.version]: VersionItem,
  [NAVBAR_ITEMS.sections]: SectionItems,
  [NAVBAR_ITEMS.search]: SearchItem,
};
